#pragma once

#include "core/language/operations.h"

#include <span>
#include <vector>

namespace dtlab {

/// Compiled arithmetic: a straight line of instructions over numbered slots.
/// The first slots are the inputs, and every other is a constant or one instruction's result.
struct Program {
    struct Instruction {
        Operation operation;
        int result;
        int a;
        int b;
    };

    int inputCount = 0;
    std::vector<double> slots; ///< What each slot holds before a run.
    std::vector<Instruction> instructions;
    std::vector<int> outputs;

    /// Whether any output from `firstOutput` on can change with any of `count` inputs from `firstInput` on.
    bool dependsOn(int firstInput, int count, int firstOutput = 0) const;
};

/// Runs a Program in float or double. It owns its slots, so each thread needs its own copy.
template <std::floating_point T>
class Evaluator {
public:
    Evaluator() = default;
    explicit Evaluator(Program program) : program_(std::move(program))
    {
        for (const double value : program_.slots)
            slots_.push_back(static_cast<T>(value));
    }

    T& input(std::ptrdiff_t index) { return slots_[index]; }
    T output(std::ptrdiff_t index) const { return slots_[program_.outputs[index]]; }
    int outputCount() const { return static_cast<int>(program_.outputs.size()); }

    void run()
    {
        T* const slots = slots_.data();
        for (const auto& [operation, result, a, b] : program_.instructions) {
            // The commonest operations skip the call and its jump table.
            if (operation == Operation::Multiply)
                slots[result] = slots[a] * slots[b];
            else if (operation == Operation::Add)
                slots[result] = slots[a] + slots[b];
            else if (operation == Operation::Subtract)
                slots[result] = slots[a] - slots[b];
            else if (operation == Operation::Negate)
                slots[result] = -slots[a];
            else
                slots[result] = calculate(operation, slots[a], slots[b]);
        }
    }

    /// Runs a program whose inputs are a time followed by a state.
    void run(double t, std::span<const double> state)
    {
        input(0) = static_cast<T>(t);
        for (std::ptrdiff_t i = 0; i < std::ssize(state); ++i)
            input(i + 1) = static_cast<T>(state[i]);
        run();
    }

    /// Carries the derivative by one input through the last run, by the chain rule: exact, with no
    /// finite differences. Afterwards slope() has the derivative of each output.
    void differentiate(std::ptrdiff_t byInput)
    {
        slopes_.assign(slots_.size(), 0);
        slopes_[byInput] = 1;
        for (const auto& [operation, result, a, b] : program_.instructions) {
            if (slopes_[a] == 0 && slopes_[b] == 0)
                continue;
            const auto [byA, byB] = partials(operation, slots_[a], slots_[b], slots_[result]);
            // A constant operand adds nothing even where its partial is undefined, as for the 3 in (-2)^3.
            slopes_[result] = (slopes_[a] == 0 ? 0 : byA * slopes_[a]) + (slopes_[b] == 0 ? 0 : byB * slopes_[b]);
        }
    }

    double slope(std::ptrdiff_t index) const { return slopes_[program_.outputs[index]]; }

private:
    Program program_;
    std::vector<T> slots_;
    std::vector<double> slopes_;
};

} // namespace dtlab
