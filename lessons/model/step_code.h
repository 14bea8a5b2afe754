#pragma once

#include "core/files/reader.h"

#include <map>

namespace dtlab {

/// What one step adds to the engine that the learner is writing.
struct Instalment {
    std::string lesson; ///< Its id in the course; empty for the lesson at hand.
    std::string step;
    std::string adds;
    std::string solution;
};

/// The script that a step's scene runs on. docs/code-steps.md has the keys.
struct StepCode {
    /// What the learner solved an earlier step with; nothing if they have not.
    using Solved = std::function<std::optional<std::string>(const Instalment&)>;

    std::vector<Instalment> earlier;
    Instalment own;
    std::string start; ///< For a learner who has solved no earlier step.
    std::map<std::string, std::string> mistakes;
    Message label;
    bool isApart = false; ///< It has an engine of its own, which takes nothing from the learner's.
    bool isFresh = false; ///< That engine starts from `adds` alone.
    bool hasEditor = true;
    bool connects = false; ///< The learner may name an engine of their own to run in its place.

    /// The learner's latest solution, with the worked ones of any later steps, and what this step adds.
    std::string startAfter(const Solved& solved) const;
    /// What is in that code, or missing from it, that this learner would not expect. Empty if nothing is.
    Message remarkOnStart(const Solved& solved) const;
    std::string solution() const;
    /// By name: "start", "solution", and each mistake.
    std::map<std::string, std::string> workedVersions() const;
};

StepCode readStepCode(Reader& in, const Node& table, const std::string& step,
                      std::vector<Instalment> earlier);
/// Those of the course's lesson that `id` names, after those that it continues.
std::vector<Instalment> instalmentsOfLesson(Reader& in, const Node& id);

} // namespace dtlab
