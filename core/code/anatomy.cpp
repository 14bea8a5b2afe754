#include "core/code/anatomy.h"

#include "core/code/hints.h"

#include <algorithm>
#include <cmath>

namespace dtlab::code {
namespace {

using Kind = Value::Kind;

void multiplyBy(Product& product, const Product& other, int exponent)
{
    product.number =
        exponent == -1 ? product.number / other.number : product.number * std::pow(other.number, exponent);
    product.power += exponent * other.power;
    product.lastPower += exponent * other.lastPower;
    product.hasConstant = product.hasConstant || other.hasConstant;
    for (const auto& [value, power] : other.factors)
        product.factors.emplace_back(value, exponent * power);
}

} // namespace

bool isAssignmentTo(const Value& value, const std::string& key)
{
    return value.kind == Kind::Assigned && !key.empty() &&
           (value.name == key || (key.ends_with("@0") && value.name == key.substr(0, key.size() - 1) + "1"));
}

Anatomy::Anatomy(const Flow& flow, const Roles& roles)
    : flow_(flow), roles_(roles), all_(flow, roles.step, roles.stepPower), carried_(carriedIn(flow))
{
    // A clock, a stored step and a force that is only cleared are no state. Nor is the t0 of t = t0 + n h,
    // unless the step hands on its whole state under new names.
    const auto isRenamed = [&](const Carried& each) { return !isAssignmentTo(flow[each.after], each.key); };
    std::erase_if(carried_, [&](const Carried& each) {
        return each.key != roles.x.key && each.key != roles.partner.key &&
               ((isRenamed(each) && !isRenamed(roles.x)) || holdsOnlyStepAnd(all_[each.after], each.before));
    });
    for (int id = 0; id < std::ssize(flow.values); ++id)
        classify(id);
}

void Anatomy::classify(int id)
{
    const Value& value = flow_[id];
    const auto anyOperand = [&](const std::vector<bool>& flags) {
        return std::ranges::any_of(value.operands, [&](int operand) { return flags[operand]; });
    };
    const bool isStep = all_.powerOfStep(id) != 0;
    const bool hasVelocity = roles_.form == Roles::Form::PositionAndVelocity;
    const bool isPartner = id == roles_.partner.before || isAssignmentTo(value, roles_.partner.key);
    moves_.push_back(!isStep && (anyOperand(moves_) || isPartner || value.kind == Kind::Call ||
                                 value.kind == Kind::Unreadable ||
                                 std::ranges::count(carried_, id, &Carried::before) > 0));
    isPosition_.push_back(isAssignmentTo(value, roles_.x.key) || (isPartner && !hasVelocity) ||
                          id == roles_.x.after || isStageOf(id, roles_.x.before, false));
    isVelocity_.push_back(
        hasVelocity && !isPosition_[id] &&
        (isPartner || id == roles_.partner.after || isStageOf(id, roles_.partner.before, true)));
    isOtherState_.push_back(!isPosition_[id] && !isVelocity_[id] &&
                            std::ranges::any_of(carried_, [&](const Carried& each) {
                                return isStageOf(each.after, each.before, true) &&
                                       !soundsLikeForce(each.key) && isStageOf(id, each.before, true);
                            }));
    const bool isOpen = value.kind == Kind::Arithmetic || value.kind == Kind::Assigned;
    holdsStep_.push_back(
        isStep || id == roles_.lastStep ||
        (isOpen && anyOperand(holdsStep_) && !isPosition_[id] && !isVelocity_[id] && !isOtherState_[id]));
    int hidden = 0;
    for (const auto& [monomial, coefficient] : all_[id])
        hidden = std::max(hidden, powerIn(monomial, Polynomials::step));
    for (const int operand : isStep ? std::vector<int>() : value.operands)
        hidden = std::max(hidden, hiddenPower_[operand]);
    hiddenPower_.push_back(hidden);
}

/// The input, plus only what a step adds: terms with dt, or with a velocity or a slope whose dt was
/// forgotten.
bool Anatomy::isStageOf(int id, int input, bool mayBeDamped) const
{
    const int partner = input == roles_.x.before ? roles_.partner.before : -1;
    const bool isVerlet = partner >= 0 && roles_.form == Roles::Form::TwoPositions;
    const double share =
        coefficientOf(all_[id], {{input, 1}}) + (isVerlet ? coefficientOf(all_[id], {{partner, 1}}) : 0);
    if (share > 1 + 1e-9 || share < (mayBeDamped ? 0.8 : 1 - 1e-9))
        return false;
    return std::ranges::all_of(all_[id], [&](const auto& term) {
        const Monomial& monomial = term.first;
        const auto isCall = [this](const auto& factor) {
            return factor.first >= 0 && flow_[factor.first].kind == Kind::Call;
        };
        return monomial == Monomial{{input, 1}} || powerIn(monomial, Polynomials::step) > 0 ||
               (partner >= 0 && powerIn(monomial, partner) == 1) ||
               (isVerlet && powerIn(monomial, input) == 1 &&
                all_[id].contains({{partner, 1}}) != (monomial.size() == 1)) ||
               (monomial.size() == 1 && std::ranges::any_of(monomial, isCall));
    });
}

bool Anatomy::isMove(int id) const
{
    double total = 0;
    for (const auto& [monomial, coefficient] : all_[id])
        total += coefficient;
    return roles_.form == Roles::Form::TwoPositions && moves(id) && !isPosition(id) &&
           std::abs(total) < 1e-9 && isMadeOf(id, roles_.x.before, roles_.partner.before);
}

bool Anatomy::isSum(int id) const
{
    const Value& value = flow_[flow_.originOf(id)];
    return value.kind == Kind::Arithmetic &&
           (value.operation == Operation::Add || value.operation == Operation::Subtract);
}

bool Anatomy::isMadeOf(int id, int input, int otherInput) const
{
    return std::ranges::all_of(all_[id], [&](const auto& term) {
        return powerIn(term.first, input) + (otherInput < 0 ? 0 : powerIn(term.first, otherInput)) == 1 &&
               std::ranges::count_if(term.first, [this](const auto& factor) {
                   return factor.first >= 0 && moves(factor.first);
               }) == 1;
    });
}

Product Anatomy::productAt(int id) const
{
    const Value& value = flow_[id];
    if (all_.powerOfStep(id) != 0)
        return {.power = all_.powerOfStep(id)};
    if (id == roles_.lastStep)
        return {.lastPower = 1};
    const std::optional<double> number = moves(id) ? std::nullopt : all_.numberAt(id);
    if (number && (value.kind != Kind::Arithmetic || isSum(id) || value.operation == Operation::Power))
        return {.number = *number, .hasConstant = value.kind == Kind::Assigned};
    if (value.kind != Kind::Arithmetic || isSum(id))
        return {.factors = {{id, 1}}};

    Product product = productAt(value.operands[0]);
    if (value.operation == Operation::Negate) {
        product.number = -product.number;
    } else if (value.operation != Operation::Power) {
        multiplyBy(product, productAt(value.operands[1]), value.operation == Operation::Divide ? -1 : 1);
    } else if (const std::optional<double> exponent = all_.numberAt(value.operands[1]);
               holdsStep(value.operands[0]) && (exponent == 2.0 || exponent == 3.0)) {
        multiplyBy(product, Product(product), static_cast<int>(exponent.value_or(1)) - 1);
    } else {
        return {.factors = {{id, 1}}};
    }
    return product;
}

/// Whether a factor is to be replaced by what it is made of.
bool Anatomy::opens(const Product& product, std::size_t factor, bool isTop) const
{
    const auto [id, power] = product.factors[factor];
    const bool isAlone = product.factors.size() == 1;
    const bool othersMove = std::ranges::count_if(product.factors, [this](const auto& each) {
                                return moves(each.first);
                            }) > (moves(id) ? 1 : 0);
    if (flow_[id].kind == Kind::Assigned) {
        const bool isCoefficient = std::ranges::all_of(all_[id], [this](const auto& term) {
            return term.first.size() == term.first.count(Polynomials::step) +
                                            (roles_.lastStep < 0 ? 0 : term.first.count(roles_.lastStep));
        });
        return holdsStep(id) && (othersMove || power != 1 ||
                                 (!moves(id) && (isCoefficient || !isAlone || id < flow_.firstOfStep)));
    }
    if (!isSum(id) || power != 1)
        return false;
    if (isTop && isAlone && product.power == 0 && product.number == 1)
        return true;
    return !isPosition(id) && !isVelocity(id) && !isOtherState_[id] && !isMove(id) &&
           (holdsStep(id) || (moves(id) && !othersMove));
}

std::vector<Product> Anatomy::productsOf(int id) const
{
    constexpr int mostOpenings = 400;
    const int top = flow_[id].kind == Kind::Assigned ? flow_[id].operands[0] : id;
    // Each with whether it is still a bare term of the value itself.
    std::vector<std::pair<Product, bool>> waiting{{productAt(top), true}};
    std::vector<Product> products;
    for (int openings = 0; !waiting.empty();) {
        auto [product, isTop] = waiting.back();
        waiting.pop_back();
        std::size_t factor = 0;
        while (factor < product.factors.size() && !opens(product, factor, isTop))
            ++factor;
        if (factor == product.factors.size() || ++openings > mostOpenings) {
            if (product.number != 0)
                products.push_back(product);
            continue;
        }
        const auto [opened, power] = product.factors[factor];
        const Value& value = flow_[opened];
        product.factors.erase(product.factors.begin() + static_cast<std::ptrdiff_t>(factor));
        const bool staysTop = isTop && product.factors.empty();
        for (std::size_t i = value.operands.size(); i-- > 0;) {
            Product part = product;
            multiplyBy(part, productAt(value.operands[i]), power);
            part.number *= i == 1 && value.operation == Operation::Subtract ? -1 : 1;
            waiting.emplace_back(part, staysTop);
        }
    }
    return products;
}

std::optional<double> Anatomy::timeAt(int id) const
{
    const Value& value = flow_[id];
    const double ahead = coefficientOf(all_[id], {{Polynomials::step, 1}});
    if (moves(id) || all_.powerOfStep(id) != 0)
        return std::nullopt;
    if (ahead != 0 && all_[id].size() > 1)
        return ahead;
    if (value.name.ends_with("@1")) // Of whatever name, it is known a step ahead.
        return 1;
    return soundsLikeTime(value.name) ? std::optional(0.0) : std::nullopt;
}

int Anatomy::finalValueOf(int input) const
{
    const auto kept = std::ranges::find(carried_, input, &Carried::before);
    const auto holdsItself = [input](const auto& term) { return powerIn(term.first, input) != 0; };
    const bool isForce = kept != carried_.end() && (moves(kept->after) || soundsLikeForce(kept->key)) &&
                         !isPosition(kept->after) && !isVelocity(kept->after) &&
                         std::ranges::none_of(all_[kept->after], holdsItself);
    return isForce ? kept->after : -1;
}

/// As the last argument does in a(x, v, 0) and a(x, v, dt/2). It is then the time within the step.
bool Anatomy::variesByStage(const Value& call, std::size_t argument) const
{
    return std::ranges::any_of(flow_.values, [&](const Value& other) {
        return other.kind == Kind::Call && other.name == call.name &&
               other.operands.size() == call.operands.size() && all_[other.operands[argument]].empty() &&
               std::ranges::any_of(other.operands, [this](int operand) { return isPosition(operand); });
    });
}

void Anatomy::look(int id, int when, Sight& sight, std::set<int>& seen) const
{
    if (!seen.insert(id).second || all_.powerOfStep(id) != 0)
        return;
    const Value& value = flow_[id];
    const auto addDistinct = [&](std::vector<int>& list) {
        if (std::ranges::none_of(list, [&](int other) { return areAlike(all_[other], all_[id]); }))
            list.insert(std::ranges::upper_bound(list, all_[id].size(), {},
                                                 [this](int other) { return all_[other].size(); }),
                        id);
    };
    if (isPosition(id)) {
        if (id != roles_.partner.before)
            addDistinct(sight.positions);
    } else if (isVelocity(id)) {
        addDistinct(sight.velocities);
    } else if (isOtherState_[id]) {
        (all_[id].size() > 1 ? sight.seesNewState : sight.seesOldState) = true;
        sight.seesUpdatedState =
            sight.seesUpdatedState || std::ranges::count(carried_, id, &Carried::after) > 0;
        sight.when = std::max(sight.when, when);
    } else if (const std::optional<double> time = timeAt(id)) {
        if (std::ranges::count(sight.times, *time) == 0)
            sight.times.push_back(*time);
    } else if (value.kind == Kind::Input) {
        sight.keptForce = finalValueOf(id) >= 0 ? id : sight.keptForce;
    } else if (value.kind == Kind::Unreadable) {
        sight.unreadable = id;
    } else if (id >= flow_.firstOfStep && !isMove(id)) {
        if (value.kind == Kind::Call)
            sight.when = std::max(sight.when, id);
        for (std::size_t i = 0; i < value.operands.size(); ++i) {
            const int operand = value.operands[i];
            const double steps = coefficientOf(all_[operand], {{Polynomials::step, 1}});
            if (value.kind == Kind::Call && all_[operand].size() == 1 && steps != 0) {
                if (variesByStage(value, i))
                    sight.times.push_back(steps);
                else
                    sight.handsStepTo = id;
            }
            look(operand, value.kind == Kind::Assigned ? id : when, sight, seen);
        }
    }
}

Sight Anatomy::sightOf(const Product& product, int when) const
{
    Sight sight;
    std::set<int> seen;
    for (const auto& [factor, power] : product.factors)
        look(factor, when, sight, seen);
    // A bare number, as in v += -9.8 dt, is worked out where it stands.
    if (product.factors.empty() && !product.hasConstant)
        sight.when = when;
    return sight;
}

std::size_t Anatomy::shapeOf(int id) const
{
    const Value& value = flow_[id];
    if (isPosition(id) || isVelocity(id) || isOtherState_[id] || timeAt(id))
        return isPosition(id) ? 1 : isVelocity(id) ? 2 : isOtherState_[id] ? 3 : 4;
    if (value.kind == Kind::Assigned)
        return shapeOf(value.operands[0]);
    if (shapes_.contains(id))
        return shapes_.at(id);
    const bool isRefreshed =
        value.kind == Kind::Pure && value.name.starts_with('[') && value.name.back() != ']';
    std::size_t& shape = shapes_[id] = std::hash<std::string>()(value.name.substr(isRefreshed ? 1 : 0));
    if (value.kind == Kind::Input && finalValueOf(id) >= 0)
        return shape = shapeOf(finalValueOf(id));
    if (value.kind == Kind::Call || isRefreshed)
        return shape;
    std::size_t mixed = shape + std::hash<double>()(value.number) + static_cast<std::size_t>(value.operation);
    for (const int operand : value.operands)
        mixed = mixed * 1'000'003 + shapeOf(operand);
    return shape = value.operands.empty() && value.kind == Kind::Input ? shape : mixed;
}

double Anatomy::valueWith(int id, double unknown) const
{
    const Value& value = flow_[id];
    if (const std::optional<double> number = all_.numberAt(id))
        return *number;
    if (value.kind == Kind::Assigned)
        return valueWith(value.operands[0], unknown);
    if (value.kind != Kind::Arithmetic)
        return unknown;
    if (!valuesWith_.contains({id, unknown}))
        valuesWith_[{id, unknown}] = calculate(value.operation, valueWith(value.operands.front(), unknown),
                                               valueWith(value.operands.back(), unknown));
    return valuesWith_.at({id, unknown});
}

} // namespace dtlab::code
