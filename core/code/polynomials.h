#pragma once

#include "core/code/flow.h"

#include <optional>

namespace dtlab::code {

/// A product of values, each with its power. A value is one that cannot be multiplied out: an input, a call,
/// or the step.
using Monomial = std::map<int, int>;
using Polynomial = std::map<Monomial, double>;

/// Every value of a flow multiplied out, which shows what it is made of however it was written: after
/// v += a*dt and x += v*dt, x is x + v dt + a dt².
class Polynomials {
public:
    static constexpr int step = -1; ///< The step, in a Monomial.

    /// `stepValue` is the value that is taken for the step, or for its square; -1 if there is none.
    Polynomials(const Flow& flow, int stepValue, int stepPower = 1);

    const Polynomial& operator[](int id) const { return all_[id]; }
    /// The power of the step that this very value is, or 0.
    int powerOfStep(int id) const { return isStep_[id] ? stepPower_ : 0; }
    std::optional<double> numberAt(int id) const;

private:
    std::optional<Polynomial> multipliedOut(const Value& value) const;

    std::vector<Polynomial> all_;
    std::vector<bool> isStep_;
    int stepPower_;
};

inline int powerIn(const Monomial& monomial, int value)
{
    return monomial.contains(value) ? monomial.at(value) : 0;
}

double coefficientOf(const Polynomial& polynomial, const Monomial& monomial);
/// Whether it has no factors but the step and this value, as t + dt has.
bool holdsOnlyStepAnd(const Polynomial& polynomial, int value);
/// Whether the two agree, but for round-off.
bool areAlike(const Polynomial& a, const Polynomial& b);

} // namespace dtlab::code
