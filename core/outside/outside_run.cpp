#include "core/outside/outside_run.h"

#include "core/base/text.h"
#include "core/outside/requests.h"
#include "core/outside/script_advice.h"

#include <algorithm>
#include <utility>

namespace dtlab {

using namespace std::chrono_literals;

OutsideRun::OutsideRun(OutsideEngine engine, const Scene& scene, Pace pace)
    : engine_(std::move(engine)),
      pace_(pace),
      worldLine_(worldLine(scene)),
      isPlanar_(std::ranges::count(needsOf(scene), "3d") == 0)
{
    constexpr std::size_t memory = std::size_t{1} << 30;
    constexpr std::size_t bytesPerStep = 300; // For the step's own line, and the answer's lists.
    const auto particles = static_cast<std::size_t>(scene.particleCount());
    mostSteps_ =
        memory / (bytesPerStep + sizeof(Answer::OfBody) * scene.bodies.size() + sizeof(Centre) * particles);
    // An engine may answer with the whole world, and much of its own besides.
    longestLine_ = (std::size_t{1} << 20) + 100 * worldLine_.value_or("").size();
}

bool OutsideRun::isReady(const World& world, const Script& script, std::chrono::milliseconds wait)
{
    const auto step = static_cast<std::size_t>(world.steps);
    if (!worldLine_ || step >= mostSteps_)
        return true;
    const std::string line = stepLine(world, script, world.steps, isPlanar_);
    if (step < steps_.size() && steps_[step] != line) {
        hangUp();
        steps_.resize(step);
        answers_.resize(std::min(step, answers_.size()));
        trouble_ = {};
    }
    if (step < answers_.size() || !trouble_.empty())
        return true;

    if (step >= steps_.size()) {
        steps_.push_back(line);
        if (isClosed_)
            hangUp();
    }
    if (!connection_)
        restart();
    else if (received_ == sent_)
        refuseMore(0ms);
    // What the hand does depends on the answers, so it cannot be written ahead.
    const auto grabs = [](const Event& event) { return std::holds_alternative<action::Grab>(event.action); };
    if (connection_ && pace_ == Pace::AllAtOnce && std::ranges::none_of(script.events, grabs))
        sendAll(world, script);
    if (connection_)
        sendWaiting();

    const Clock::time_point end = Clock::now() + wait;
    const auto isOwed = [&] { return step >= answers_.size() && trouble_.empty(); };
    for (bool isFirst = true; isOwed() && (isFirst || Clock::now() < end); isFirst = false)
        listen(world, script,
               std::max(0ms, std::chrono::ceil<std::chrono::milliseconds>(end - Clock::now())));
    return !isOwed();
}

Result<void> OutsideRun::advance(World& world, const Script& script, const Progress& progress)
{
    const double fractionDone = static_cast<double>(world.steps) /
                                static_cast<double>(std::max<std::int64_t>(script.schedule.steps, 1));
    while (!isReady(world, script, 20ms))
        if (!goOn(progress, fractionDone))
            return failure(stoppedByUser());
    if (!worldLine_)
        trouble_ = worldLine_.error();
    else if (std::cmp_greater_equal(world.steps, mostSteps_))
        trouble_ = phrase("For this scene, an engine of your own can take at most %1 steps.").arg(mostSteps_);
    if (world.steps >= std::ssize(answers_))
        return failure(trouble_);
    applyNextEvents(world, script);
    applyAnswer(answers_[world.steps], script.dtIn(world.steps), world);
    return {};
}

void OutsideRun::restart()
{
    connection_ = engine_.connect(engine_, longestLine_);
    connection_->send({*worldLine_});
    started_ = Clock::now();
}

void OutsideRun::sendAll(const World& world, const Script& script)
{
    if (std::exchange(isClosed_, true))
        return;
    while (std::ssize(steps_) < script.schedule.steps && steps_.size() < mostSteps_)
        steps_.push_back(plannedStepLine(world, script, std::ssize(steps_), isPlanar_));
    sendWaiting();
    connection_->closeInput();
}

void OutsideRun::sendWaiting()
{
    if (sent_ == steps_.size())
        return;
    if (sent_ == received_)
        silentSince_ = Clock::now();
    connection_->send(
        {steps_.begin() + static_cast<std::ptrdiff_t>(std::exchange(sent_, steps_.size())), steps_.end()});
}

void OutsideRun::listen(const World& world, const Script& script, std::chrono::milliseconds wait)
{
    constexpr auto longestSilence = 10s;
    constexpr auto unflushedAfter = 2s;
    const Result<std::optional<std::string>> line = connection_->receive(wait);
    const Clock::time_point now = Clock::now();
    if (!line) {
        breakDown(line.error());
    } else if (const std::optional<std::string>& text = *line) {
        silentSince_ = now;
        take(*text, world);
    } else if (now - silentSince_ > longestSilence) {
        breakDown(
            phrase("The engine has not answered for %1 s, and was stopped.").arg(longestSilence.count()));
    } else if (pace_ == Pace::AllAtOnce && engine_.mostSeconds &&
               now - started_ > std::chrono::seconds(*engine_.mostSeconds)) {
        breakDown(phrase("The engine has taken more than %1 s for one small world, and was stopped.")
                      .arg(*engine_.mostSeconds));
    } else if (now - silentSince_ > unflushedAfter && !engine_.script) {
        sendAll(world, script); // It may be holding its answers back until its input ends.
    }
}

void OutsideRun::take(const std::string& line, const World& world)
{
    Result<Answer> answer = readAnswer(line, world, engine_.script.has_value());
    if (!answer) {
        breakDown(engine_.script
                      ? answer.error()
                      : phrase("In line %1 of its output: %2").arg(received_ + 1).arg(answer.error()));
    } else if (const std::optional<std::string>& lacking = answer->unsupported) {
        refusal_ = lacking;
        trouble_ = phrase("The engine does not support: %1").arg(*lacking).at({engine_.name});
        hangUp();
    } else {
        // After a restart, the answers that have been shown already stand.
        if (received_++ == answers_.size())
            answers_.push_back(std::move(*answer));
        if (isClosed_ && received_ == sent_) {
            refuseMore(pace_ == Pace::AllAtOnce ? 300ms : 0ms); // That is also its time to end by itself.
            hangUp();
        }
    }
}

/// With a line too many, such as one for the world itself, every answer would be taken for the wrong step.
void OutsideRun::refuseMore(std::chrono::milliseconds wait)
{
    if (!connection_->receive(wait).value_or(std::nullopt))
        return;
    if (isClosed_)
        answers_.pop_back(); // Or no step would be left to fail.
    breakDown(tooManyLines());
}

void OutsideRun::breakDown(const Message& reason)
{
    const std::vector<std::string> source = split(engine_.script.value_or(""), '\n');
    // An unclosed bracket is noticed only past the script's end.
    const int line = std::min(reason.place().line, static_cast<int>(source.size()));
    Message told = reason;
    if (const Message advice = line > 0 ? adviceOnError(reason.text(), source[line - 1]) : Message();
        !advice.empty())
        told = phrase("%1. %2").arg(reason).arg(advice);
    if (engine_.script && received_ > 0)
        told = phrase("After %1 time steps: %2").arg(received_).arg(told);
    trouble_ = told.at({engine_.name, line});
    hangUp();
}

void OutsideRun::hangUp()
{
    notes_ = notes();
    connection_.reset();
    sent_ = received_ = 0;
    isClosed_ = false;
}

} // namespace dtlab
