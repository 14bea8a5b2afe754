// The part of LessonSession that serves a step's question and its derivation.
#include "ui/lesson/lesson_session.h"

#include <QRandomGenerator>

#include <algorithm>
#include <random>
#include <utility>

namespace dtlab {

void LessonSession::predict(const std::string& answer)
{
    if (!awaitsAnswer())
        return;
    // Where another window has answered meanwhile, the first answer stands.
    changeStepRecord(
        [answer](StepRecord& record) { record.answer = record.answer.empty() ? answer : record.answer; });
    if (std::exchange(curvesShown_, curveCount_) < curveCount_)
        showExperiment(EquationSession::Then::Play);
    measure();
    emit progressed();
}

void LessonSession::takeAnswerBack()
{
    changeStepRecord([](StepRecord& record) { record.answer.clear(); });
    emit progressed();
}

void LessonSession::practise()
{
    const Inputs last = step().setup.startOf(inputs_);
    practice_ = StepRecord{.lines = page(stepIndex_).linesBefore(Block::Kind::Question)};
    constexpr int mostDraws = 50; // An author may have listed one value twice, and no other.
    for (int draw = 0; draw < mostDraws && (practice_->given.empty() || practice_->given == last); ++draw)
        practice_->given = step().setup.drawGiven(QRandomGenerator::global()->generate64());
    enter(stepIndex_);
}

Values LessonSession::measuredAtStart() const
{
    return withAnswer(measuredAtStart_);
}

Values LessonSession::withAnswer(Values values) const
{
    if (const std::optional<Question>& question = step().question)
        for (const auto& [name, value] : question->answerValues(stepRecord().answer))
            values[name] = value;
    return values;
}

std::string LessonSession::chosen() const
{
    const std::optional<Question>& question = step().question;
    return question ? question->choiceFor(stepRecord().answer, measuredAtStart_) : "";
}

std::string LessonSession::rightChoice() const
{
    const std::optional<Question>& question = step().question;
    return question ? question->rightChoice(measuredAtStart_) : "";
}

std::optional<bool> LessonSession::isAnswerRight() const
{
    const std::optional<Question>& question = step().question;
    const std::string answer = stepRecord().answer;
    if (!question || answer.empty() || answer == noAnswer || measuredAtStart_.empty())
        return std::nullopt;
    return question->isRight(answer, measuredAtStart_);
}

std::vector<Block> LessonSession::choices() const
{
    std::vector<Block> blocks = page(stepIndex_).blocksOf(Block::Kind::Choice);
    const std::uint64_t seed = record_.record().seedFor(key(), step().id);
    if (seed != 0 && step().shufflesChoices) {
        std::ranges::sort(blocks, {}, &Block::argument); // So that every language has the same order.
        std::ranges::shuffle(blocks, std::mt19937_64(seed));
    }
    return blocks;
}

void LessonSession::drawTo(const Point& point, bool startsStroke)
{
    const std::optional<Question>& question = step().question;
    if (const std::optional<Pad> pad = Pad::in(measuredAtStart_); pad && question && awaitsAnswer()) {
        pen_.moveTo(point, startsStroke, *pad, std::holds_alternative<CurveSketch>(question->kind));
        emit progressed();
    }
}

void LessonSession::clearDrawing()
{
    pen_ = {};
    emit progressed();
}

int LessonSession::linesShown() const
{
    const Page& text = page(stepIndex_);
    const StepRecord done = stepRecord();
    const int beforeQuestion = text.linesBefore(Block::Kind::Question);
    // Whoever has answered or solved what follows some lines is past them, even if they were written later.
    const int passed = std::max(done.answer.empty() ? 0 : beforeQuestion,
                                done.solution ? text.linesBefore(Block::Kind::Task) : 0);
    const int reached = !awaitsAnswer() && passed == beforeQuestion && step().question ? passed + 1 : 1;
    return std::min(std::max({done.lines, passed, reached}),
                    awaitsAnswer() ? beforeQuestion : text.lineCount());
}

void LessonSession::showLines(int count)
{
    changeStepRecord([count](StepRecord& record) { record.lines = count; });
    emit progressed();
}

void LessonSession::decorate(std::vector<Chart>& charts) const
{
    const std::string answer = stepRecord().answer;
    // An answer is about the controls as they began, and would mislead beside any other curve.
    const bool isAtStart = controlsAreAtStart();
    dtlab::decorate(charts, step(),
                    {.measured = measured_,
                     .atStart = isAtStart ? measuredAtStart_ : Values{},
                     .lines = linesShown(),
                     .isAnswered = curvesShown_ > 0,
                     .asked = askedChart_,
                     .drawn = !isAtStart                             ? std::vector<Point>()
                              : answer.empty() || answer == noAnswer ? pen_.points()
                                                                     : ChartQuestion::pointsOf(answer)});
}

} // namespace dtlab
