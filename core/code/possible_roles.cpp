#include "core/code/possible_roles.h"

#include "core/code/hints.h"
#include "core/code/polynomials.h"

#include <algorithm>
#include <cmath>

namespace dtlab::code {
namespace {

constexpr int dt = Polynomials::step;

/// Whether each value changes from step to step, for all that we can tell.
std::vector<bool> movingValues(const Flow& flow, const std::vector<Carried>& carried)
{
    std::vector<bool> moves(flow.values.size());
    for (const Carried& each : carried)
        moves[each.before] = true;
    for (std::size_t id = 0; id < moves.size(); ++id)
        moves[id] = moves[id] || std::ranges::any_of(flow.values[id].operands,
                                                     [&](int operand) { return moves[operand]; });
    return moves;
}

/// Weighs every way to give out the roles, for one choice of the step.
class Caster {
public:
    Caster(const Flow& flow, const std::vector<Carried>& carried, int step, int stepPower)
        : flow_(flow),
          carried_(carried),
          moves_(movingValues(flow, carried)),
          all_(flow, step, stepPower),
          step_(step),
          stepPower_(stepPower),
          hinted_(step >= 0 && (soundsLikeStep(nameOfValue(flow, step)) || stepPower == 2))
    {
    }

    void addTo(std::vector<Roles>& found, bool isNamed) const
    {
        for (const Carried& x : carried_) {
            const auto add = [&](Roles::Form form, const Carried& partner, std::optional<double> fitness) {
                if (fitness)
                    found.push_back({form, x, partner, step_, stepPower_, lastStepIn(x),
                                     *fitness + (hinted_ ? 2 : 0) + (soundsLikePosition(x.key) ? 0.25 : 0)});
            };
            if (isClock(x))
                continue;
            for (const Carried& v : carried_)
                if (v.after != x.after && !isClock(v) && stepPower_ != 2)
                    add(Roles::Form::PositionAndVelocity, v, fitnessOfVelocity(x, v, isNamed));
            for (const Carried& last : lastPositionsOf(x))
                add(Roles::Form::TwoPositions, last, fitnessOfVerlet(x, isNamed));
            if (stepPower_ != 2)
                add(Roles::Form::FirstOrder, {}, fitnessOfSlope(x, isNamed));
        }
    }

private:
    bool isClock(const Carried& variable) const
    {
        return holdsOnlyStepAnd(all_[variable.after], variable.before) &&
               coefficientOf(all_[variable.after], {{dt, 1}}) == 1;
    }

    /// Whether it is this value times constants and a power of the step.
    bool isMultipleOf(const Monomial& monomial, int value) const
    {
        return powerIn(monomial, value) == 1 && std::ranges::all_of(monomial, [&](const auto& factor) {
                   return factor.first == value || factor.first == dt || !moves_[factor.first];
               });
    }

    bool feelsForce(const Monomial& monomial) const
    {
        return std::ranges::any_of(monomial, [&](const auto& factor) {
            return factor.first != dt &&
                   (moves_[factor.first] || flow_[factor.first].kind == Value::Kind::Call ||
                    flow_[factor.first].name.starts_with('['));
        });
    }

    bool kicksWithoutStep(const Carried& v) const
    {
        return std::ranges::any_of(all_[v.after], [&](const auto& term) {
            return !isMultipleOf(term.first, v.before) && powerIn(term.first, dt) == 0;
        });
    }

    /// x gains v dt, and v keeps what it had.
    std::optional<double> fitnessOfVelocity(const Carried& x, const Carried& v, bool isNamed) const
    {
        const Polynomial& position = all_[x.after];
        const auto drifts = [&](const auto& term) { return isMultipleOf(term.first, v.before); };
        const auto drift = std::ranges::min_element(position, {}, [&](const auto& term) {
            return std::tuple(!drifts(term), powerIn(term.first, dt), term.first.size());
        });
        const auto keeps = [&](const auto& term) {
            return isMultipleOf(term.first, v.before) && powerIn(term.first, dt) == 0 && term.second > 0;
        };
        // With no step at all, the pull of v += 0.1 (goal - x) reaches x as a bare share of itself.
        const double share = coefficientOf(position, {{x.before, 1}});
        const bool isPulled =
            step_ < 0 && share > 0 && share < 1 && coefficientOf(all_[v.after], {{x.before, 1}}) < 0;
        if ((std::abs(share - 1) > 1e-9 && !isPulled) || !drifts(*drift) ||
            std::ranges::none_of(all_[v.after], keeps))
            return std::nullopt;
        const int power = powerIn(drift->first, dt);
        const bool isTrusted = hinted_ || isNamed;
        for (const auto& term : position) {
            const int itsPower = powerIn(term.first, dt);
            // In x' = s (y - x), y is no velocity. And s is no step, if some terms lack it.
            const bool feedsBack = itsPower <= power && powerIn(term.first, x.before) > 0 && power < 2;
            const bool lacksStep = step_ >= 0 && itsPower == 0 && !isTrusted;
            const bool hidesStep = !isTrusted && std::ranges::any_of(term.first, [this](const auto& factor) {
                return factor.first != dt && soundsLikeStep(nameOfValue(flow_, factor.first));
            });
            const bool isKickedFirst = power == 0 && itsPower == 0;
            if (term.first != Monomial{{x.before, 1}} &&
                ((feedsBack && !isKickedFirst && !(isTrusted && kicksWithoutStep(v))) || lacksStep ||
                 hidesStep))
                return std::nullopt;
        }

        const Polynomial& velocity = all_[v.after];
        const auto kicks = std::ranges::count_if(velocity, [&](const auto& term) { return !keeps(term); });
        const bool isScaled = std::ranges::all_of(
            velocity, [&](const auto& term) { return keeps(term) || powerIn(term.first, dt) > 0; });
        const bool feelsPlace = std::ranges::any_of(velocity, [&](const auto& term) {
            return !keeps(term) && !drifts(term) && feelsForce(term.first);
        });
        const bool isPlain = drift->first.size() == (power == 0 ? 1U : 2U);
        // In v += k (goal - x) and x += v, k is the stiffness, and not a step by which v moves.
        const bool hasStep = power > 0 && (isTrusted || isScaled || drift->second > 0);
        return 10 + (hasStep ? 4 : 0) + (isPlain ? 1 : 0) +
               (isPlain && std::abs(drift->second - 1) < 1e-9 && power > 0 ? 3 : 0) +
               (drift->second > 0 ? 2 : 0) + (kicks > 0 ? 8 : 0) + (kicks > 0 && isScaled ? 3 : 0) +
               (feelsPlace ? 0.5 : 0);
    }

    /// Those p for which x gains some multiple of x - p.
    std::vector<Carried> lastPositionsOf(const Carried& x) const
    {
        const Polynomial& position = all_[x.after];
        std::vector<Carried> found;
        for (const auto& [key, input] : flow_.inputs) {
            const int p = input;
            const bool cancels =
                p != x.before && std::ranges::any_of(position, [&](const auto& term) {
                    Monomial withX = term.first;
                    const bool isLinear =
                        powerIn(withX, p) == 1 && withX.erase(p) > 0 && withX.emplace(x.before, 1).second;
                    const double rest =
                        coefficientOf(position, withX) + term.second - (withX.size() == 1 ? 1 : 0);
                    return isLinear && term.second < 0 && std::abs(rest) < 1e-9 && powerIn(withX, dt) < 2;
                });
            const auto kept = std::ranges::find(carried_, key, &Carried::key);
            const bool isPlain = coefficientOf(position, {{p, 1}}) < 0;
            const bool follows = kept != carried_.end() && (areAlike(all_[kept->after], all_[x.before]) ||
                                                            areAlike(all_[kept->after], position));
            // An excerpt may scale the move, as in (x - xPrev) damping, and leave out the line that sets
            // xPrev.
            const bool isRescaled = kept == carried_.end() && soundsEarlier(key);
            if (cancels && (follows || isPlain || isRescaled || key.ends_with("@-1")))
                found.push_back({key, p, kept == carried_.end() ? -1 : kept->after});
        }
        // A last position that is overwritten too early cancels, and shows only in how it is used.
        for (const Value& value : flow_.values)
            if (found.empty() && value.kind == Value::Kind::Arithmetic &&
                value.operation == Operation::Subtract &&
                flow_[value.operands[1]].kind == Value::Kind::Assigned &&
                flow_.originOf(value.operands[1]) == x.before &&
                coefficientOf(all_[value.operands[0]], {{x.before, 1}}) >= 1 && &value < &flow_[x.after] &&
                std::ranges::any_of(
                    position, [](const auto& term) { return powerIn(term.first, dt) == 2; }) &&
                std::ranges::none_of(position, [](const auto& term) { return powerIn(term.first, dt) == 1; }))
                found.push_back({flow_[value.operands[1]].name, -1, value.operands[1]});
        return found;
    }

    std::optional<double> fitnessOfVerlet(const Carried& x, bool isNamed) const
    {
        const Polynomial& position = all_[x.after];
        const bool isSquared =
            std::ranges::any_of(position, [](const auto& term) { return powerIn(term.first, dt) == 2; });
        const bool isUsed =
            std::ranges::any_of(position, [](const auto& term) { return powerIn(term.first, dt) > 0; });
        if (step_ >= 0 && !isSquared && !(isUsed && (hinted_ || isNamed)))
            return std::nullopt;
        const bool isPushed = std::ranges::any_of(position, [&](const auto& term) {
            return powerIn(term.first, x.before) == 0 && !feelsForce(term.first);
        });
        return 24 + (isSquared ? 8 : 0) + (isUsed ? 1 : 0) + (isPushed ? 0.5 : 0);
    }

    std::optional<double> fitnessOfSlope(const Carried& y, bool isNamed) const
    {
        Polynomial change = all_[y.after];
        if (std::abs(coefficientOf(change, {{y.before, 1}}) - 1) > 1e-9 || step_ < 0)
            return std::nullopt;
        change.erase({{y.before, 1}});
        const bool isScaled =
            std::ranges::all_of(change, [](const auto& term) { return powerIn(term.first, dt) > 0; });
        const bool isUsed =
            std::ranges::any_of(change, [](const auto& term) { return powerIn(term.first, dt) > 0; });
        const bool hasSlope =
            std::ranges::any_of(change, [&](const auto& term) { return feelsForce(term.first); });
        // What only moves by another variable is a position, whatever becomes of that velocity.
        const bool isPosition = std::ranges::any_of(carried_, [&](const Carried& other) {
            return other.key != y.key && change == Polynomial{{{{dt, 1}, {other.before, 1}}, 1}};
        });
        if (!hasSlope || isPosition || !(isScaled || ((hinted_ || isNamed) && isUsed)))
            return std::nullopt;
        double weight = 0;
        for (const auto& [monomial, coefficient] : change)
            weight += powerIn(monomial, dt) == 1 ? coefficient : 0;
        return (isScaled ? 3 : 0) + (std::abs(std::abs(weight) - 1) < 1e-9 ? 1 : 0);
    }

    /// A variable that the step is stored in, or what the move is divided by in (x - p) dt/dt_prev.
    int lastStepIn(const Carried& x) const
    {
        for (const Carried& each : carried_)
            if (each.before != step_ && all_[each.after] == Polynomial{{{{dt, 1}}, 1}})
                return each.before;
        for (const auto& [monomial, coefficient] : all_[x.after])
            if (monomial.size() == 3 && powerIn(monomial, dt) == 1 && powerIn(monomial, x.before) == 1 &&
                coefficient == 1)
                for (const auto& [value, power] : monomial)
                    if (power == -1)
                        return value;
        return -1;
    }

    const Flow& flow_;
    const std::vector<Carried>& carried_;
    std::vector<bool> moves_;
    Polynomials all_;
    int step_;
    int stepPower_;
    bool hinted_;
};

/// Constants that something is multiplied by, at first hand or through other constants; hinted ones first.
std::vector<int> possibleSteps(const Flow& flow, const std::vector<Carried>& carried)
{
    constexpr std::size_t mostCandidates = 40;
    std::vector<bool> moves = movingValues(flow, carried);
    std::vector<bool> scales(flow.values.size());
    std::vector<int> steps;
    for (int id = static_cast<int>(flow.values.size()) - 1; id > 0; --id) {
        const Value& value = flow[id];
        const bool multiplies = value.kind == Value::Kind::Arithmetic && value.operation != Operation::Add &&
                                value.operation != Operation::Subtract;
        for (const int operand : value.operands)
            scales[operand] =
                scales[operand] || multiplies || (scales[id] && value.kind != Value::Kind::Call);
        const bool isHinted = soundsLikeStep(nameOfValue(flow, id));
        const bool isSmallNumber =
            value.kind == Value::Kind::Number && value.number > 0 && value.number <= 0.2;
        const bool isGap = value.kind == Value::Kind::Arithmetic && value.operation == Operation::Subtract &&
                           flow[value.operands[0]].name.ends_with("@1") &&
                           flow[value.operands[1]].name.ends_with("@0");
        // A step that is worked out from the clock, or adapted, moves too.
        if (scales[id] && (!moves[id] || isHinted) && (!value.name.empty() || isSmallNumber || isGap))
            steps.push_back(id);
    }
    std::ranges::stable_partition(steps, [&](int id) { return soundsLikeStep(nameOfValue(flow, id)); });
    steps.resize(std::min(steps.size(), mostCandidates));
    return steps;
}

/// The 60 of v/60, and the fps of v/fps.
std::vector<int> possibleRates(const Flow& flow)
{
    constexpr std::size_t mostCandidates = 4;
    std::vector<int> rates;
    for (const Value& value : flow.values) {
        if (value.kind != Value::Kind::Arithmetic || value.operation != Operation::Divide ||
            rates.size() == mostCandidates)
            continue;
        const Value& divisor = flow[value.operands[1]];
        if ((divisor.kind == Value::Kind::Number && divisor.number >= 25) ||
            soundsLikeFrameRate(divisor.name))
            rates.push_back(value.operands[1]);
    }
    return rates;
}

} // namespace

std::vector<Roles> possibleRoles(const Flow& flow, const std::vector<Carried>& carried, bool stepIsNamed)
{
    std::vector<Roles> found;
    Caster(flow, carried, -1, 1).addTo(found, false);
    for (const int step : carried.empty() ? std::vector<int>() : possibleSteps(flow, carried)) {
        Caster(flow, carried, step, 1).addTo(found, stepIsNamed);
        if (soundsLikeSquaredStep(nameOfValue(flow, step)))
            Caster(flow, carried, step, 2).addTo(found, stepIsNamed);
    }
    for (const int rate : possibleRates(flow))
        Caster(flow, carried, rate, -1).addTo(found, false);
    std::ranges::stable_sort(found, std::greater(), &Roles::fitness);
    return found;
}

} // namespace dtlab::code
