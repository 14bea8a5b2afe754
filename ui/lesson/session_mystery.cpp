// The part of LessonSession that keeps a hidden fault, with the checks and guesses made so far.
#include "core/base/text.h"
#include "core/faults/fault.h"
#include "ui/lesson/lesson_session.h"

#include <algorithm>
#include <utility>

namespace dtlab {

namespace {

/// It counts as a wrong guess.
constexpr const char* gaveUp = "none";

} // namespace

/// With the checks and the guesses that the learner has made so far.
void LessonSession::showMystery(const SceneExperiment& experiment)
{
    const Inputs made = inputs_;
    const Setup& setup = step().setup;
    Mystery mystery{.number = setup.mysteryIn(made),
                    .suspects = setup.suspects,
                    .wrongGuesses = listIn(made, guessesInput)};
    const bool isOver = std::erase(mystery.wrongGuesses, mysteryFault(mystery.number).id) +
                            std::erase(mystery.wrongGuesses, gaveUp) >
                        0;
    std::erase_if(mystery.wrongGuesses, [](const std::string& id) { return !faultNamed(id); });
    scene_.showOnly(experiment, mystery, false);
    scene_.checklist().run(listIn(made, checksInput));
    if (isOver)
        scene_.revealMystery();
    inputs_ = made;
    keepMystery();
}

void LessonSession::keepMystery()
{
    changeStepRecord([made = inputs_](StepRecord& record) { record.drafts = made; });
    measure();
}

void LessonSession::drawMystery()
{
    changeStepRecord([](StepRecord& record) { record.drafts.clear(); });
    goTo(stepIndex_);
}

void LessonSession::followMystery()
{
    if (!scene_.mystery() || step().setup.suspects.empty())
        return;
    std::vector<std::string> asked;
    for (std::size_t index = 0; const Check& check : scene_.checklist().checks())
        if (scene_.checklist().isAsked(index++))
            asked.push_back(check.id);
    if (std::exchange(inputs_[checksInput], joined(asked, " ")) != joined(asked, " "))
        keepMystery();
}

void LessonSession::noteGuess(const std::string& fault)
{
    inputs_[guessesInput] += (fault.empty() ? gaveUp : fault) + ' ';
    noteTry();
    keepMystery();
}

} // namespace dtlab
