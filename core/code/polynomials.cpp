#include "core/code/polynomials.h"

#include <algorithm>
#include <cmath>

namespace dtlab::code {
namespace {

/// Beyond this a value is kept whole, as a nonlinear force soon is.
constexpr std::size_t mostMonomials = 80;
constexpr int highestPower = 24;

void addTo(Polynomial& sum, const Monomial& monomial, double coefficient)
{
    const double total = sum[monomial] += coefficient;
    if (std::abs(total) <= 1e-13 * std::abs(coefficient))
        sum.erase(monomial);
}

std::optional<Polynomial> productOf(const Polynomial& a, const Polynomial& b)
{
    if (a.size() * b.size() > mostMonomials)
        return std::nullopt;
    Polynomial product;
    for (const auto& [left, p] : a) {
        for (const auto& [right, q] : b) {
            Monomial monomial = left;
            for (const auto& [value, power] : right) {
                monomial[value] += power;
                if (std::abs(monomial[value]) > highestPower)
                    return std::nullopt;
            }
            std::erase_if(monomial, [](const auto& factor) { return factor.second == 0; });
            addTo(product, monomial, p * q);
        }
    }
    return product;
}

std::optional<Polynomial> reciprocalOf(const Polynomial& divisor)
{
    if (divisor.size() != 1)
        return std::nullopt;
    Monomial inverse = divisor.begin()->first;
    for (auto& [value, power] : inverse)
        power = -power;
    return Polynomial{{inverse, 1 / divisor.begin()->second}};
}

bool isSameExpression(const Flow& flow, int a, int b)
{
    const Value& p = flow[a];
    const Value& q = flow[b];
    return a == b || (p.kind == q.kind && p.kind != Value::Kind::Assigned && p.name == q.name &&
                      p.number == q.number && p.operation == q.operation && p.operands == q.operands);
}

} // namespace

Polynomials::Polynomials(const Flow& flow, int stepValue, int stepPower) : stepPower_(stepPower)
{
    all_.reserve(flow.values.size());
    for (int id = 0; id < std::ssize(flow.values); ++id) {
        const Value& value = flow[id];
        isStep_.push_back(stepValue >= 0 && isSameExpression(flow, id, stepValue));
        std::optional<Polynomial> polynomial =
            isStep_[id] ? Polynomial{{{{step, stepPower}}, 1}} : multipliedOut(value);
        // A quotient keeps its numerator in sight: a/(b + c) is a times an unknown.
        if (!polynomial && value.kind == Value::Kind::Arithmetic && value.operation == Operation::Divide)
            polynomial = productOf(all_[value.operands[0]], {{{{value.operands[1], -1}}, 1}});
        if (!polynomial && value.kind == Value::Kind::Arithmetic && value.operation == Operation::Multiply) {
            const bool keepsFirst = all_[value.operands[0]].size() < all_[value.operands[1]].size();
            polynomial = productOf(all_[value.operands[keepsFirst ? 0 : 1]],
                                   {{{{value.operands[keepsFirst ? 1 : 0], 1}}, 1}});
        }
        all_.push_back(polynomial.value_or(Polynomial{{{{id, 1}}, 1}}));
    }
}

std::optional<Polynomial> Polynomials::multipliedOut(const Value& value) const
{
    const auto constant = [](double number) {
        return number == 0 ? Polynomial() : Polynomial{{Monomial(), number}};
    };
    if (value.kind == Value::Kind::Number)
        return constant(value.number);
    if (value.kind == Value::Kind::Assigned)
        return all_[value.operands[0]];
    const std::optional<Operation> operation = value.kind == Value::Kind::Arithmetic ? value.operation
                                               : value.kind == Value::Kind::Pure ? functionNamed(value.name)
                                                                                 : std::nullopt;
    if (!operation || std::ssize(value.operands) != operandCount(*operation))
        return std::nullopt;

    const Polynomial& a = all_[value.operands.front()];
    const Polynomial& b = all_[value.operands.back()];
    const std::optional<double> second = numberAt(value.operands.back());
    if (const std::optional<double> first = numberAt(value.operands.front()); first && second) {
        const double result = calculate(*operation, *first, *second);
        return std::isfinite(result) ? std::optional(constant(result)) : std::nullopt;
    }
    switch (*operation) {
    case Operation::Add:
    case Operation::Subtract: {
        Polynomial sum = a;
        for (const auto& [monomial, coefficient] : b)
            addTo(sum, monomial, *operation == Operation::Add ? coefficient : -coefficient);
        return sum.size() > 8 * mostMonomials ? std::nullopt : std::optional(sum);
    }
    case Operation::Negate: return productOf(a, constant(-1));
    case Operation::Multiply: return productOf(a, b);
    case Operation::Divide: {
        const std::optional<Polynomial> inverse = reciprocalOf(b);
        return inverse ? productOf(a, *inverse) : std::nullopt;
    }
    case Operation::Power: return second == 2.0 && a.size() == 1 ? productOf(a, a) : std::nullopt;
    default: return std::nullopt;
    }
}

std::optional<double> Polynomials::numberAt(int id) const
{
    const Polynomial& polynomial = all_[id];
    return polynomial.size() == polynomial.count({}) ? std::optional(coefficientOf(polynomial, {}))
                                                     : std::nullopt;
}

double coefficientOf(const Polynomial& polynomial, const Monomial& monomial)
{
    const auto found = polynomial.find(monomial);
    return found == polynomial.end() ? 0 : found->second;
}

bool holdsOnlyStepAnd(const Polynomial& polynomial, int value)
{
    return std::ranges::all_of(polynomial, [&](const auto& term) {
        return std::ranges::all_of(term.first, [&](const auto& factor) {
            return factor.first == Polynomials::step || factor.first == value;
        });
    });
}

bool areAlike(const Polynomial& a, const Polynomial& b)
{
    return std::ranges::equal(a, b, [](const auto& p, const auto& q) {
        return p.first == q.first && std::abs(p.second - q.second) <= 1e-12 * std::abs(p.second);
    });
}

} // namespace dtlab::code
