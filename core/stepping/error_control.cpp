#include "core/stepping/error_control.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dtlab {
namespace {

constexpr double hopeless = std::numeric_limits<double>::infinity();

template <class ErrorOf>
double worstError(std::span<const double> y, double tolerance, const ErrorOf& errorOf)
{
    double worst = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
        const double share = std::abs(errorOf(i)) / (tolerance * (1 + std::abs(y[i])));
        if (!std::isfinite(share) || !std::isfinite(y[i]))
            return hopeless;
        worst = std::max(worst, share);
    }
    return worst;
}

} // namespace

ErrorControl::ErrorControl(const Method& method, Stepper& stepper, double tolerance, double firstStep)
    : embedded_(stepper.estimateErrors()),
      order_(std::max(1, embedded_ ? std::min(method.order, method.tableau.order(method.tableau.bLower))
                                   : method.order)),
      tolerance_(tolerance),
      nextStep_(firstStep)
{
}

std::optional<double> ErrorControl::step(Stepper& stepper, double t, double end)
{
    const double shortest = std::max(8 * std::numeric_limits<double>::epsilon() * std::abs(t), 1e-100);
    while (nextStep_ > shortest) {
        const bool arrives = nextStep_ >= std::abs(end - t) - shortest;
        const double dt = arrives ? end - t : std::copysign(nextStep_, end - t);
        const double error = embedded_ ? tryEmbedded(stepper, t, dt) : tryHalves(stepper, t, dt);

        // The local error goes as dt^(order + 1). Aim a little short, and never change too fast.
        const double proposal =
            std::abs(dt) * std::clamp(0.9 * std::pow(error, -1.0 / (order_ + 1)), 0.2, 5.0);
        // A step that was cut short to arrive says nothing against a longer one.
        nextStep_ = arrives && error <= 1 ? std::max(nextStep_, proposal) : proposal;
        if (error <= 1)
            return arrives ? end : t + dt;
    }
    return std::nullopt;
}

double ErrorControl::tryEmbedded(Stepper& stepper, double t, double dt)
{
    before_.assign(stepper.state().begin(), stepper.state().end());
    stepper.step(t, dt);
    const std::span<const double> estimate = stepper.errorEstimate();
    const double error = worstError(stepper.state(), tolerance_, [&](std::size_t i) { return estimate[i]; });
    if (error > 1)
        stepper.restart(before_);
    return error;
}

double ErrorControl::tryHalves(Stepper& stepper, double t, double dt)
{
    Stepper whole = stepper;
    Stepper halves = stepper;
    const bool solved = whole.step(t, dt) && halves.step(t, dt / 2) && halves.step(t + dt / 2, dt / 2);
    const auto errorOf = [&](std::size_t i) {
        return (halves.state()[i] - whole.state()[i]) / (std::exp2(order_) - 1);
    };
    const double error = solved ? worstError(halves.state(), tolerance_, errorOf) : hopeless;

    extraEvaluations_ += whole.evaluations() - stepper.evaluations();
    if (error <= 1)
        stepper = std::move(halves);
    else
        extraEvaluations_ += halves.evaluations() - stepper.evaluations();
    return error;
}

} // namespace dtlab
