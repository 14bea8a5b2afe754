#include "core/stepping/error_control.h"

#include "core/base/stop.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dtlab {
namespace {

constexpr double hopeless = std::numeric_limits<double>::infinity();

/// At a looser tolerance, steps are so long that two results can go wrong together, and agree by luck.
/// Dormand-Prince then accepts a hundred times the allowed error on an eccentric orbit, and Radau IIA steps
/// over the jump of Van der Pol's oscillator. So a step that passes is taken once more, in shorter parts.
constexpr double loosestTrusted = 1e-6;

/// The largest error in any variable, as a multiple of what the tolerance allows there.
template <class ErrorOf>
double worstError(std::span<const double> y, Tolerance tolerance, const ErrorOf& errorOf)
{
    double worst = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
        const double ratio = std::abs(errorOf(i)) / tolerance.allowedAt(y[i]);
        if (!std::isfinite(ratio) || !std::isfinite(y[i]))
            return hopeless;
        worst = std::max(worst, ratio);
    }
    return worst;
}

bool stepInParts(Stepper& stepper, double t, double dt, int parts)
{
    for (int part = 0; part < parts; ++part)
        if (!stepper.step(t + dt * part / parts, dt / parts))
            return false;
    return true;
}

/// Whether one step wipes out what is left of a very fast decay, as the equations do. It does if the step
/// ends at its last stage, and no stage is explicit.
bool dampsStiffParts(const Tableau& tableau)
{
    return tableau.a.back() == tableau.b &&
           std::ranges::any_of(tableau.a.front(), [](double entry) { return entry != 0; });
}

/// Radau IIA of three stages, which damps stiff parts.
Method dampingMethod()
{
    const double root = std::sqrt(6.0);
    const std::vector weights{(16 - root) / 36, (16 + root) / 36, 1.0 / 9};
    return {.tableau = {.a = {{(88 - 7 * root) / 360, (296 - 169 * root) / 1800, (-2 + 3 * root) / 225},
                              {(296 + 169 * root) / 1800, (88 + 7 * root) / 360, (-2 - 3 * root) / 225},
                              weights},
                        .b = weights,
                        .c = {(4 - root) / 10, (4 + root) / 10, 1}}};
}

} // namespace

ErrorControl::ErrorControl(const Method& method, const System& system, Stepper& stepper, Tolerance tolerance,
                           double firstStep)
    : embedded_(stepper.estimateErrors()),
      reusesFactors_(stepper.solveOnlyTo(tolerance)),
      order_(std::max(1, embedded_ ? std::min(method.order, method.judged.lowerOrder) : method.order)),
      tolerance_(tolerance),
      switches_(system.rates),
      nextStep_(firstStep)
{
    if (method.isImplicit())
        rates_.emplace(system.rates);
    if (method.isImplicit() && method.isTableau() && !dampsStiffParts(method.tableau))
        damper_.emplace(dampingMethod(), system).solveOnlyTo(tolerance);
}

std::optional<double> ErrorControl::step(Stepper& stepper, double t, double end)
{
    constexpr double roundOff = 8 * std::numeric_limits<double>::epsilon();
    const double shortest = std::max(roundOff * std::abs(t), 1e-100);
    const double direction = std::copysign(1, end - t);
    while (nextStep_ > shortest && !StopSignal::isRaised()) {
        // No stage may sample the forcing on the far side of a leap, so steps stop just short of it.
        const double margin =
            switches_.empty()
                ? 0
                : direction * roundOff * std::max(std::abs(t), std::min(nextStep_, std::abs(end - t)));
        const double from =
            !switches_.empty() && switches_.firstBetween(t - margin, t + margin) ? t + margin : t;
        if (std::exchange(isAtStart_, false))
            startGently(stepper, from);
        bool arrives = nextStep_ >= std::abs(end - t) - shortest;
        double target = arrives ? end : t + direction * nextStep_;
        double dt = arrives ? end - from : direction * nextStep_ - (from - t);
        const std::optional<double> leap =
            switches_.empty() ? std::nullopt : switches_.firstBetween(t + margin, target + 2 * margin);
        if (leap) {
            target = direction * (end - *leap) > direction * margin ? *leap : end;
            dt = target - roundOff * direction * std::abs(target) - from;
            arrives = true;
        }
        const double error = embedded_ ? tryEmbedded(stepper, from, dt)
                             : rates_  ? tryHalvesInPlace(stepper, from, dt)
                                       : tryHalves(stepper, from, dt);

        // A step that was cut short to arrive says nothing against a longer one.
        const double proposal = std::abs(dt) * factorFor(error);
        nextStep_ = arrives && error <= 1 ? std::max(nextStep_, proposal) : proposal;
        if (error > 1) {
            ++rejections_;
            continue;
        }
        if (leap) { // A force that was kept for the next step is now out of date.
            before_.assign(stepper.state().begin(), stepper.state().end());
            stepper.restart(before_);
            isAtStart_ = true;
        }
        return target;
    }
    return std::nullopt;
}

double ErrorControl::factorFor(double error) const
{
    // The local error goes as dt^(order + 1). Aim a little short, and never change too fast.
    constexpr double safety = 0.9;
    constexpr double leastFactor = 0.2;
    constexpr double mostFactor = 5;
    const double factor = std::clamp(safety * std::pow(error, -1.0 / (order_ + 1)), leastFactor, mostFactor);
    if (!reusesFactors_)
        return factor;
    // Each new length of step costs a factorisation. Doubling and halving meet the same few again and again.
    return error <= 1 && factor < 2 ? 1 : std::exp2(std::floor(std::log2(factor)));
}

/// A long implicit step can jump over a fast transient whole and in halves alike, and then the two agree. So
/// the first step changes no variable by much more than its tolerance, and the steps grow from there.
void ErrorControl::startGently(const Stepper& stepper, double t)
{
    if (!rates_)
        return;
    rates_->run(t, stepper.state());
    ++extraEvaluations_;
    const double speed = worstError(stepper.state(), tolerance_,
                                    [this](std::size_t i) { return rates_->output(static_cast<int>(i)); });
    if (speed < hopeless)
        nextStep_ = std::min(nextStep_, std::max(10 / speed, 1e-10 * std::abs(t)));
}

double ErrorControl::tryEmbedded(Stepper& stepper, double t, double dt)
{
    before_.assign(stepper.state().begin(), stepper.state().end());
    stepper.step(t, dt);
    const std::span<const double> estimate = stepper.errorEstimate();
    double error = worstError(stepper.state(), tolerance_, [&](std::size_t i) { return estimate[i]; });
    if (error <= 1 && tolerance_.relative > loosestTrusted) {
        Stepper halves = stepper;
        halves.restart(before_);
        stepInParts(halves, t, dt, 2);
        extraEvaluations_ += halves.evaluations() - stepper.evaluations();
        const double checked = errorBetween(stepper.state(), halves.state());
        error = checked > 1 ? checked : error;
    }
    if (error > 1)
        stepper.restart(before_);
    return error;
}

double ErrorControl::tryHalves(Stepper& stepper, double t, double dt)
{
    Stepper whole = stepper;
    Stepper halves = stepper;
    const bool solved = whole.step(t, dt) && stepInParts(halves, t, dt, 2);
    double error = solved ? errorBetween(halves.state(), whole.state()) : hopeless;
    if (error <= 1 && tolerance_.relative > loosestTrusted) {
        Stepper quarters = stepper;
        error = stepInParts(quarters, t, dt, 4)
                    ? std::max(error, errorBetween(halves.state(), quarters.state()))
                    : hopeless;
        extraEvaluations_ += quarters.evaluations() - stepper.evaluations();
    }

    extraEvaluations_ += whole.evaluations() - stepper.evaluations();
    if (error <= 1)
        stepper = std::move(halves);
    else
        extraEvaluations_ += halves.evaluations() - stepper.evaluations();
    return error;
}

/// An implicit one-step method has no history to lose, and it has factorisations to keep.
double ErrorControl::tryHalvesInPlace(Stepper& stepper, double t, double dt)
{
    before_.assign(stepper.state().begin(), stepper.state().end());
    const auto endInParts = [&](int parts) {
        stepper.restart(before_);
        return stepInParts(stepper, t, dt, parts)
                   ? std::vector(stepper.state().begin(), stepper.state().end())
                   : std::vector(before_.size(), hopeless);
    };
    const std::vector<double> whole = endInParts(1);
    const std::vector<double> halves = std::isfinite(whole.front()) ? endInParts(2) : whole;
    double error = errorBetween(halves, whole);
    if (error <= 1 && tolerance_.relative > loosestTrusted)
        error = std::max(error, errorBetween(halves, endInParts(4)));
    if (error <= 1 && damper_) {
        damper_->restart(before_);
        error = stepInParts(*damper_, t, dt, 2) ? std::max(error, errorBetween(halves, damper_->state()))
                                                : hopeless;
    }
    stepper.restart(error <= 1 ? halves : before_);
    return error;
}

double ErrorControl::errorBetween(std::span<const double> kept, std::span<const double> other) const
{
    return worstError(kept, tolerance_, [&](std::size_t i) { return kept[i] - other[i]; });
}

} // namespace dtlab
