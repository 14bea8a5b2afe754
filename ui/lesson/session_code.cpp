// The part of LessonSession that keeps the engine which the learner is writing.

#include "ui/lesson/lesson_session.h"

#include <algorithm>
#include <tuple>

namespace dtlab {

StepCode::Solved LessonSession::solvedCode() const
{
    return [this](const Instalment& earlier) -> std::optional<std::string> {
        const StepRecord* done =
            record_.record().find(earlier.lesson.empty() ? key() : earlier.lesson, earlier.step);
        const Inputs solution = done ? done->solution.value_or(Inputs{}) : Inputs{};
        return solution.contains(codeInput) ? std::optional(solution.at(codeInput)) : std::nullopt;
    };
}

std::string LessonSession::codeAtStart() const
{
    return step().setup.code.value_or(StepCode{}).startAfter(solvedCode());
}

Message LessonSession::remarkOnCode() const
{
    const StepCode own = step().setup.code.value_or(StepCode{});
    const auto hasLaterCopy = [this](const LessonStep& later) {
        const StepRecord* kept = record_.record().find(key(), later.id);
        return kept && kept->drafts.contains(codeInput) && later.task && later.setup.code &&
               !later.setup.code->isApart;
    };
    if (!own.isApart && std::ranges::any_of(std::span(lesson().steps).subspan(stepIndex_ + 1), hasLaterCopy))
        return phrase(
            "Later pages keep their own copies of your engine. A change here does not reach those that you have edited.");
    return stepRecord().solution ? Message() : own.remarkOnStart(solvedCode());
}

std::string LessonSession::code() const
{
    if (typed_)
        return *typed_;
    const StepRecord left = stepRecord();
    for (const Inputs& kept : {left.drafts, left.solution.value_or(Inputs{})})
        if (kept.contains(codeInput))
            return kept.at(codeInput);
    return codeAtStart();
}

void LessonSession::typeCode(const std::string& script)
{
    if (script == code())
        return;
    typed_ = script;
    typing_.start();
}

/// Not at every key, because the whole record is written each time.
void LessonSession::keepTypedCode()
{
    typing_.stop();
    if (const std::optional<std::string> script = std::exchange(typed_, std::nullopt))
        keepDraft(codeInput, *script);
}

void LessonSession::runCode()
{
    keepTypedCode();
    std::ignore = setInput(codeInput, code());
}

/// Each check starts a process, so only the step's own are run.
void LessonSession::showOnEngine(SceneExperiment experiment, bool runsChecks)
{
    if (connected_)
        experiment.engine = connected_;
    // Whoever is watching a check that fails wants to see what their next edit does to it.
    const std::optional<std::size_t> watched = scene_.watchedCheck();
    scene_.showOnly(experiment, {}, false);
    if (runsChecks)
        scene_.checklist().run(step().checks);
    // A step that has just been entered has no measurements yet. The watched check was then another step's.
    if (watched && !measuredAtStart_.empty())
        scene_.watchCheck(watched);
}

void LessonSession::connectEngine(const std::optional<OutsideEngine>& engine)
{
    connected_ = engine;
    showExperiment(EquationSession::Then::Play);
}

} // namespace dtlab
