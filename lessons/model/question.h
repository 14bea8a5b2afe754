#pragma once

#include "core/files/reader.h"
#include "lessons/model/asked_chart.h"
#include "lessons/model/condition.h"
#include "lessons/model/prose.h"
#include "lessons/model/setup.h"

#include <optional>
#include <variant>

// To add a kind of question, declare it here and list it in Question::Kind. The compiler then names what it
// lacks: its members, and its part of ui/lesson/question_card.cpp.
//
// An answer is a text, so that it can be stored and handed in. Throughout, `atStart` are the step's
// measurements before any control moved. Question says what each member does.

namespace dtlab {

/// What a kind of question has, unless it says otherwise.
struct QuestionBasis {
    std::vector<Condition> choices;

    QuestionBasis() = default;
    QuestionBasis(const QuestionBasis&) = default;
    QuestionBasis(QuestionBasis&&) = default;
    QuestionBasis& operator=(const QuestionBasis&) = default;
    QuestionBasis& operator=(QuestionBasis&&) = default;
    virtual ~QuestionBasis() = default;

    virtual std::string missingKey() const { return {}; }
    virtual std::vector<std::string> answerNames() const { return {}; }
    virtual Values answerValues(const std::string& /*answer*/) const { return {}; }
    virtual std::string choiceFor(const std::string& /*answer*/, const Values& /*atStart*/) const
    {
        return {};
    }
    virtual std::string rightChoice(const Values& /*atStart*/) const { return {}; }
};

/// What a question needs in order to be put on paper.
struct Paper {
    const Page& page;
    const Values& atStart;
    bool withAnswers = false;
    const Translator& translator;
};

/// The learner picks a choice, and the answer is its id. The right one is the one whose condition holds.
struct MultipleChoice : QuestionBasis {
    static constexpr const char* key = "predict";

    static std::optional<MultipleChoice> read(Reader& in, const Node& table,
                                              const std::vector<Condition>& earlier);
    std::string choiceFor(const std::string& answer, const Values& /*atStart*/) const override
    {
        return answer;
    }
    std::string rightChoice(const Values& atStart) const override;
    bool isRight(const std::string& answer, const Values& atStart) const;
    Result<std::vector<Message>> verify(const Values& atStart) const;
    std::string transcript(const Paper& paper) const;
};

/// The answer is a number, which the choices and the text know as `guess`.
struct NumberQuestion : QuestionBasis {
    static constexpr const char* guess = "guess";
    std::string of; ///< The measurement that is asked for.
    std::string unit;

    std::vector<std::string> answerNames() const override { return {guess}; }
    Values answerValues(const std::string& answer) const override;
    std::string choiceFor(const std::string& answer, const Values& atStart) const override;
    std::string transcript(const Paper& paper) const;
};

/// The number comes from a slider, and the choices are verdicts on it.
struct Estimate : NumberQuestion {
    static constexpr const char* key = "estimate";
    Range range;
    bool log = false;

    static std::optional<Estimate> read(Reader& in, const Node& table, const std::vector<Condition>& earlier);
    std::string missingKey() const override { return choices.empty() ? MultipleChoice::key : ""; }
    std::string rightChoice(const Values& atStart) const override;
    bool isRight(const std::string& answer, const Values& atStart) const;
    Result<std::vector<Message>> verify(Values atStart) const;
};

/// The number is worked out and typed. The choices are slips that the author foresees.
struct Calculation : NumberQuestion {
    static constexpr const char* key = "calculate";
    double within = 0.02; ///< Of the right answer.
    Place place;

    static std::optional<Calculation> read(Reader& in, const Node& table,
                                           const std::vector<Condition>& earlier);
    /// A right answer is no slip, however near to one.
    std::string choiceFor(const std::string& answer, const Values& atStart) const override
    {
        return isRight(answer, atStart) ? "" : NumberQuestion::choiceFor(answer, atStart);
    }
    bool isRight(const std::string& answer, const Values& atStart) const;
    Result<std::vector<Message>> verify(const Values& atStart) const;
};

/// The answer is drawn on one of the experiment's charts, and is stored as points: "x y x y ...".
struct ChartQuestion : QuestionBasis {
    ChartKind chart = ChartKind::Time;
    int run = 1;            ///< Which of its curves a sketch is of.
    double within = 0;      ///< A share of the axes.
    bool showsExact = true; ///< While it is open.
    Place place;

    static std::vector<Point> pointsOf(const std::string& answer);
    static std::string answerFrom(const std::vector<Point>& points);
};

/// One point, whose true place is given by two expressions.
struct Placement : ChartQuestion {
    static constexpr const char* key = "place";
    std::string x;
    std::string y;

    static std::optional<Placement> read(Reader& in, const Node& table,
                                         const std::vector<Condition>& earlier);
    Result<Point> truth(const Values& atStart) const;
    bool isRight(const std::string& answer, const Values& atStart) const;
    Result<std::vector<Message>> verify(const Values& atStart) const;
    std::string transcript(const Paper& paper) const;
};

/// A curve from left to right. The truth is the chart's own curve.
struct CurveSketch : ChartQuestion {
    static constexpr const char* key = "sketch";

    static std::optional<CurveSketch> read(Reader& in, const Node& table,
                                           const std::vector<Condition>& earlier);
    /// The root mean square of its distance above or below the truth, as a share of the vertical axis.
    static double missOf(const std::string& answer, const Values& atStart);
    bool isRight(const std::string& answer, const Values& atStart) const
    {
        return missOf(answer, atStart) <= within;
    }
    Result<std::vector<Message>> verify(const Values& atStart) const;
    std::string transcript(const Paper& paper) const;
};

/// What a step asks before its experiment runs.
struct Question {
    using Kind = std::variant<MultipleChoice, Estimate, Calculation, Placement, CurveSketch>;
    Kind kind;

    /// A step's key for each kind, read in the order of Kind. A kind's `read` gets the choices of the one
    /// read before it, and takes its place.
    static std::vector<Key> keys(Reader& in, std::optional<Question>& question);
    /// Another key of the step that it needs and did not get; empty if there is none.
    std::string missingKey() const;
    /// Each has its "::: choice" in the text.
    const std::vector<Condition>& choices() const;
    /// Null unless it is answered on a chart.
    const ChartQuestion* onChart() const;

    /// The names by which the text may quote the learner's answer, and their values.
    std::vector<std::string> answerNames() const;
    Values answerValues(const std::string& answer) const;

    /// The choice that an answer amounts to, and the right one. Each is empty if none holds.
    std::string choiceFor(const std::string& answer, const Values& atStart) const;
    std::string rightChoice(const Values& atStart) const;
    bool isRight(const std::string& answer, const Values& atStart) const;

    /// What is wrong with the question as its author wrote it. Fails where a condition cannot be evaluated.
    Result<std::vector<Message>> verify(const Values& atStart) const;
    /// The question as it reads on paper, in Markdown.
    std::string transcript(const Paper& paper) const;
};

/// In Markdown: the wording after a bold "A.", "B." and so on. Choices count from 0.
std::string lettered(int choice, const std::string& wording);

} // namespace dtlab
