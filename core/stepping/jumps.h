#pragma once

#include "core/stepping/stepper.h"

#include <optional>

namespace dtlab {

/// Watches for a system's jumps. A method sees them only between its steps, as a game sees a bounce.
class Jumps {
public:
    explicit Jumps(const System& system) : evaluators_(system.jumps.begin(), system.jumps.end()) {}

    bool empty() const { return evaluators_.empty(); }

    /// The first that is due in this state.
    std::optional<std::size_t> due(double t, std::span<const double> y)
    {
        for (std::size_t jump = 0; jump < evaluators_.size(); ++jump) {
            evaluators_[jump].run(t, y);
            if (evaluators_[jump].output(std::ssize(y)) > 0)
                return jump;
        }
        return std::nullopt;
    }

    /// The method starts afresh, because its history belongs to the motion before the jump.
    void make(std::size_t jump, double t, Stepper& stepper)
    {
        evaluators_[jump].run(t, stepper.state());
        std::vector<double> y(stepper.state().size());
        for (int i = 0; i < std::ssize(y); ++i)
            y[i] = evaluators_[jump].output(i);
        stepper.restart(y);
    }

private:
    std::vector<Evaluator<double>> evaluators_;
};

} // namespace dtlab
