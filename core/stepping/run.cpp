#include "core/stepping/run.h"

#include "core/base/limits.h"
#include "core/base/stop.h"

#include <algorithm>
#include <cmath>

namespace dtlab {

Run::Run(const Trial& trial)
    : schedule_(trial.schedule),
      startTime_(trial.system->startTime),
      stepper_(trial.method, *trial.system, trial.precision),
      jumps_(*trial.system),
      row_{.t = startTime_, .y = trial.system->start}
{
    if (schedule_.tolerance)
        control_.emplace(
            trial.method, *trial.system, stepper_,
            Tolerance{*schedule_.tolerance, schedule_.absoluteTolerance.value_or(*schedule_.tolerance)},
            schedule_.dt[0]);
    if (const std::optional<Program>& energy = trial.system->energy) {
        energy_.emplace(*energy);
        energy_->run(row_.t, row_.y);
        row_.energy = energy_->output(0);
    }
}

bool Run::advance()
{
    if (ending_ != Ending::Running)
        return false;
    if (eventEndedIt_ || StopSignal::isRaised())
        return stop(eventEndedIt_ ? Ending::Finished : Ending::Stopped);
    return control_ ? advanceAdaptive(*control_) : advanceFixed();
}

void Run::finish()
{
    while (advance()) {
    }
}

bool Run::advanceFixed()
{
    const std::int64_t n = row_.step;
    if (n == schedule_.steps * schedule_.legs())
        return stop(Ending::Finished);

    // The way back retraces the same steps, last first.
    const bool returning = n >= schedule_.steps;
    const std::int64_t which = returning ? 2 * schedule_.steps - n - 1 : n;
    const double sign = schedule_.direction == Direction::Backward ? -1 : 1;
    const double dt = schedule_.dt[schedule_.dt.size() == 1 ? 0 : which % std::ssize(schedule_.dt)];
    if (!stepper_.step(row_.t, returning ? -dt : sign * dt))
        return stop(Ending::NoSolution);
    const double reached = schedule_.timeOf(returning ? which : which + 1);
    return accept(startTime_ + sign * reached, returning ? 2 * schedule_.duration - reached : reached);
}

bool Run::advanceAdaptive(ErrorControl& control)
{
    const double duration = schedule_.duration;
    if (row_.elapsed >= duration * schedule_.legs())
        return stop(Ending::Finished);

    const bool returning = row_.elapsed >= duration;
    const double furthest = startTime_ + (schedule_.direction == Direction::Backward ? -duration : duration);
    const double end = returning ? startTime_ : furthest;
    const std::optional<Stepper> before = jumps_.empty() ? std::nullopt : std::optional(stepper_);
    std::optional<double> t = control.step(stepper_, row_.t, end);
    if (t && before && !StopSignal::isRaised() && jumps_.due(*t, stepper_.state()))
        t = jumps_.findMoment(*before, row_.t, stepper_, *t);
    // Bounces that come ever faster never get past the moment at which they pile up.
    constexpr double negligibleStep = 1e-9; // Of the duration.
    constexpr int mostStalledSteps = 100;
    stalled_ = t && before && std::abs(*t - row_.t) < negligibleStep * duration ? stalled_ + 1 : 0;
    if (!t || row_.step == limits::steps || stalled_ > mostStalledSteps)
        return stop(Ending::StepVanished);
    return accept(*t, (returning ? 2 : 1) * duration - std::abs(end - *t));
}

bool Run::accept(double t, double elapsed)
{
    if (!jumps_.empty())
        eventEndedIt_ = jumps_.makeDue(t, stepper_);

    const std::span<const double> y = stepper_.state();
    double energy = 0;
    if (energy_) {
        energy_->run(t, y);
        energy = energy_->output(0);
    }
    if (!std::isfinite(energy) ||
        !std::ranges::all_of(y, [](double value) { return std::isfinite(value); })) {
        // Infinities soon breed NaN, so NaN alone does not tell an overflow from the root of a negative
        // number.
        const auto huge = [](double value) { return std::abs(value) > 1e30; };
        const bool overflowed =
            huge(energy) || std::ranges::any_of(y, huge) || std::ranges::any_of(row_.y, huge);
        return stop(overflowed ? Ending::Overflowed : Ending::Undefined);
    }
    ++row_.step;
    row_.t = t;
    row_.elapsed = elapsed;
    row_.energy = energy;
    for (std::size_t i = 0; i < y.size(); ++i)
        row_.y[i] = y[i];
    return true;
}

bool Run::stop(Ending ending)
{
    ending_ = ending;
    return false;
}

double Run::shareDone() const
{
    return ending_ != Ending::Running || schedule_.duration == 0
               ? 1
               : row_.elapsed / (schedule_.duration * schedule_.legs());
}

std::int64_t Run::evaluations() const
{
    return stepper_.evaluations() + (control_ ? control_->extraEvaluations() : 0);
}

Message Run::trouble() const
{
    const auto when = [this](const Message& what) { return what.arg(row_.step + 1).arg(row_.t); };
    switch (ending_) {
    case Ending::Overflowed: return when(phrase("It overflowed in step %1, after t = %2."));
    case Ending::Undefined: return when(phrase("The equations gave no number in step %1, after t = %2."));
    case Ending::NoSolution:
        return when(phrase("Newton’s method found no solution for step %1, after t = %2."));
    case Ending::StepVanished:
        return when(phrase("No step was short enough for the tolerance in step %1, after t = %2."));
    default: return {};
    }
}

} // namespace dtlab
