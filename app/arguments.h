#pragma once

#include "core/experiment/experiment.h"
#include "core/files/node.h"

namespace dtlab {

/// The command line, as typed.
struct Arguments {
    std::string command; ///< Empty for the window.
    std::string operand; ///< The file, the folder, or what to list.
    Node keys;           ///< The options that describe an experiment, as the keys that a file would use.
    std::string language;
    std::string theme;
    std::string lesson;
    std::string step;
    std::string talk;
    std::string output;
    std::string record;
    std::optional<Node> every;
    Node figure{.key = "figure"};     ///< The options for the look of a figure, likewise.
    std::vector<std::string> files;   ///< To grade, to mark, or to check as engines.
    std::vector<std::string> engines; ///< Their commands.
    std::string inputsFolder;
    std::string expect;
    std::string names; ///< Of the roles in pasted code.
    std::vector<std::string> fit;
    std::string columns;
    bool csv = false;
    bool noAnswers = false;
    bool students = false;
    bool present = false;
    bool values = false;
    bool play = false;
    bool states = false;
    bool stats = false;
    bool json = false;
    std::string help; ///< If not empty, print this and do nothing else.
    Message mistake;  ///< Likewise.
};

Arguments parseArguments(int argc, char** argv);

/// The text of a method's file, with what --names says of it.
Result<std::string> withRoleNames(const std::string& text, const std::string& path,
                                  const Arguments& arguments);

/// FILE, overridden by the options. `fallback` lies under both.
Result<Experiment> experimentOf(const Arguments& arguments, std::vector<Node> fallback = {});
/// The same, on the engine that --engine names, if it does.
Result<Experiment> experimentOnEngine(const Arguments& arguments);

} // namespace dtlab
