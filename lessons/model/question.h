#pragma once

#include "core/files/reader.h"
#include "lessons/model/condition.h"
#include "lessons/model/prose.h"
#include "lessons/model/setup.h"

#include <optional>
#include <variant>

// To add a kind of question, declare it here and list it in Question::Kind. The compiler then names what it
// lacks: its members, which go in question.cpp, and its part of ui/lesson/question_card.cpp.
//
// An answer is a text, so that it can be stored and handed in. Throughout, `atStart` are the step's
// measurements before any control moved. Question says what each member does.

namespace dtlab {

/// The learner picks a choice, and the answer is its id. The right one is the one whose condition holds.
struct MultipleChoice {
    static constexpr const char* key = "predict";
    std::vector<Condition> choices;

    static std::optional<MultipleChoice> read(Reader& in, const Node& table,
                                              const std::vector<Condition>& earlier);
    std::string missingKey() const { return {}; }
    std::vector<std::string> answerNames() const { return {}; }
    Values answerValues(const std::string& /*answer*/) const { return {}; }
    std::string choiceFor(const std::string& answer, const Values& /*atStart*/) const { return answer; }
    std::string rightChoice(const Values& atStart) const;
    Result<std::vector<Message>> verify(const Values& atStart) const;
    std::string transcript(const Page& page, const Values& atStart, bool withAnswers,
                           const Translator& translator) const;
};

/// The answer is a number from a slider. The choices are verdicts on it, and know it as `guess`.
struct Estimate {
    static constexpr const char* key = "estimate";
    static constexpr const char* guess = "guess";
    std::vector<Condition> choices;
    std::string of; ///< The measurement that it is a guess at.
    Range range;
    bool log = false;
    std::string unit;

    static std::optional<Estimate> read(Reader& in, const Node& table, const std::vector<Condition>& earlier);
    std::string missingKey() const { return choices.empty() ? MultipleChoice::key : ""; }
    std::vector<std::string> answerNames() const { return {guess}; }
    Values answerValues(const std::string& answer) const;
    std::string choiceFor(const std::string& answer, Values atStart) const;
    std::string rightChoice(const Values& atStart) const;
    Result<std::vector<Message>> verify(Values atStart) const;
    std::string transcript(const Page& page, const Values& atStart, bool withAnswers,
                           const Translator& translator) const;
};

/// What a step asks before its experiment runs.
struct Question {
    using Kind = std::variant<MultipleChoice, Estimate>;
    Kind kind;

    /// A step's key for each kind, read in the order of Kind. A kind's `read` gets the choices of the one
    /// read before it, and takes its place.
    static std::vector<Key> keys(Reader& in, std::optional<Question>& question);
    /// Another key of the step that it needs and did not get; empty if there is none.
    std::string missingKey() const;
    /// Each has its "::: choice" in the text.
    const std::vector<Condition>& choices() const;

    /// The names by which the text may quote the learner's answer, and their values.
    std::vector<std::string> answerNames() const;
    Values answerValues(const std::string& answer) const;

    /// The choice that an answer amounts to, and the right one. Each is empty if none holds.
    std::string choiceFor(const std::string& answer, const Values& atStart) const;
    std::string rightChoice(const Values& atStart) const;

    /// What is wrong with the question as its author wrote it. Fails where a condition cannot be evaluated.
    Result<std::vector<Message>> verify(const Values& atStart) const;
    /// The question as it reads on paper, in Markdown.
    std::string transcript(const Page& page, const Values& atStart, bool withAnswers,
                           const Translator& translator) const;
};

/// "A.", "B." and so on.
std::string letterOf(int choice);

} // namespace dtlab
