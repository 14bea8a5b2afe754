#pragma once

#include "core/files/node.h"

#include <optional>

namespace dtlab {

/// The command line, as typed. All its text is UTF-8.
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
    std::string tableFile; ///< In place of stdout, for a table of marks.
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

} // namespace dtlab
