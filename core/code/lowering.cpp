#include "core/code/lowering.h"

#include "core/base/text.h"
#include "core/code/hints.h"
#include "core/code/one_force.h"

#include <algorithm>
#include <cmath>

namespace dtlab::code {
namespace {

/// Where a value is used: in a position or in a velocity, and under how many factors dt.
struct Use {
    bool inVelocity = false;
    int power = 0;
};

/// Works back from the new position and velocity, and sorts each product that they are made of into motion
/// and force. Which it is depends on the use: x is motion in x + v dt, and force in v - x dt.
class Lowerer {
public:
    Lowerer(const Flow& flow, const Roles& roles) : flow_(flow), roles_(roles), anatomy_(flow, roles) {}

    Result<BareStep> run()
    {
        lowerValue(roles_.x.after, {});
        if (roles_.partner.after >= 0)
            lowerValue(roles_.partner.after, {.inVelocity = hasVelocity()});
        if (step_.keptInput >= 0 && !error_)
            lowerKeptForce();
        if (error_)
            return failure(*error_);
        return withOneForce(std::move(step_), parts_, flow_, roles_);
    }

private:
    bool hasVelocity() const { return roles_.form == Roles::Form::PositionAndVelocity; }

    void lowerValue(int id, Use use)
    {
        if (error_ || flow_[id].kind == Value::Kind::Input || !step_.sums.try_emplace(id).second)
            return;
        for (const Product& product : anatomy_.productsOf(id)) {
            const Summand summand = summandOf(product, id, use);
            step_.sums[id].push_back(summand);
        }
    }

    /// The one factor that moves; or, of constants, the one that has a line of its own.
    int coreOf(const Product& product) const
    {
        std::vector<std::pair<int, int>> cores;
        std::ranges::copy_if(product.factors, std::back_inserter(cores),
                             [this](const auto& factor) { return anatomy_.moves(factor.first); });
        if (cores.empty())
            std::ranges::copy_if(product.factors, std::back_inserter(cores), [&](const auto& factor) {
                return flow_[factor.first].kind == Value::Kind::Assigned &&
                       factor.first >= flow_.firstOfStep && factor.second == 1 &&
                       (product.factors.size() == 1 || soundsLikeForce(flow_[factor.first].name));
            });
        return cores.size() == 1 && cores[0].second == 1 ? cores[0].first : -1;
    }

    Summand summandOf(const Product& product, int within, Use use)
    {
        const int core = coreOf(product);
        const int power = use.power + product.power + product.lastPower;
        Summand summand{product.number, product.power, product.lastPower, core};
        const bool isPlain = product.factors.size() == 1;
        const bool onlySums = std::ranges::all_of(product.factors, [&](const auto& factor) {
            return factor.first == core || anatomy_.isSum(factor.first);
        });

        if (core < 0)
            return forceSummand(product, core, within, use);
        if ((anatomy_.isMove(core) || (anatomy_.isPosition(core) && onlySums)) &&
            (use.inVelocity
                 ? power == -1
                 : power <= (anatomy_.isMove(core) && !anatomy_.holdsStep(core) && use.power == 0 ? 1 : 0))) {
            lowerValue(core, {});
            summand.number = withDamping(product, core, within);
        } else if (anatomy_.isVelocity(core) && use.inVelocity && power <= 0) {
            lowerValue(core, {.inVelocity = true});
            summand.number = withDamping(product, core, within);
        } else if (anatomy_.isVelocity(core) && !use.inVelocity && (power < 2 || isPlain)) {
            lowerValue(core, {.inVelocity = true});
            parts_.drifts.emplace(within, core);
            if (!isPlain || product.hasConstant)
                parts_.driftHasConstant = true;
            if (power == 0 && lowerCase(otherFactors(product, core)).find("time") != std::string::npos)
                fail(
                    within,
                    phrase(
                        "The position moves over %1, and the velocity over another step. A rule has only one.")
                        .arg(otherFactors(product, core)));
            if (!isPlain)
                tell(within, phrase("The factor %1 is taken as 1: a mass, or a change of units.")
                                 .arg(otherFactors(product, core)));
        } else if (isCombination(core, use, power)) {
            lowerValue(core, {use.inVelocity, power});
            parts_.hasConstant = parts_.hasConstant || product.hasConstant;
            parts_.driftHasConstant = parts_.driftHasConstant || (product.hasConstant && !use.inVelocity);
            if (!use.inVelocity && power == 0 && !isPlain && roles_.form == Roles::Form::TwoPositions &&
                anatomy_.polynomials()[core].contains({{roles_.partner.before, 1}}))
                summand.number = withDamping(product, core, within);
        } else {
            return forceSummand(product, core, within, use);
        }
        return summand;
    }

    /// Whether an assignment is part of the method, as k1 + 2 k2 and a dt are, rather than a force.
    bool isCombination(int core, Use use, int power) const
    {
        if (flow_[core].kind != Value::Kind::Assigned || anatomy_.isPosition(core) ||
            anatomy_.isVelocity(core))
            return false;
        const Sight sight = anatomy_.sightOf({.factors = {{core, 1}}}, core);
        const std::vector<Product> products = anatomy_.productsOf(core);
        const bool isFresh = sight.when >= 0 || !sight.positions.empty();
        const bool joinsMoments = sight.positions.size() > 1 || sight.velocities.size() > 1 ||
                                  sight.times.size() > 1 || (sight.keptForce >= 0 && isFresh);
        // So that the sum of a force from before a call and one from after it is no single force.
        const bool averages = !products.empty() && std::ranges::all_of(products, [](const Product& each) {
            return each.number == 0.5 && each.factors.size() == 1;
        });
        const bool scalesVelocity = hasVelocity() && anatomy_.moves(core) &&
                                    anatomy_.isMadeOf(core, roles_.partner.before) &&
                                    power <= (use.inVelocity ? 0 : 1);
        const bool holdsVelocity = hasVelocity() && !use.inVelocity && power == 1 &&
                                   !sight.velocities.empty() && sight.positions.empty();
        const bool passesOn = products.size() == 1 && products[0].factors.size() == 1 &&
                              coreOf(products[0]) >= 0 && isCombination(coreOf(products[0]), use, power);
        const bool keepsMove = roles_.form == Roles::Form::TwoPositions && power == 0 &&
                               anatomy_.moves(core) && anatomy_.isSum(core);
        return anatomy_.holdsStep(core) || joinsMoments || averages || scalesVelocity || holdsVelocity ||
               passesOn || keepsMove;
    }

    /// The number of a product that carries the motion on, with a usual value for any damping in it.
    double withDamping(const Product& product, int core, int within)
    {
        constexpr double keptShare = 0.99;
        const auto numberWith = [&](double unknown) {
            double number = product.number;
            for (const auto& [factor, power] : product.factors)
                number *= factor == core || anatomy_.hiddenPower(factor) > 0
                              ? 1
                              : std::pow(anatomy_.valueWith(factor, unknown), power);
            return number;
        };
        bool assumes = false;
        for (const auto& [factor, power] : product.factors) {
            if (factor == core)
                continue;
            if (anatomy_.hiddenPower(factor) > 1 ||
                (anatomy_.hiddenPower(factor) > 0 && anatomy_.isPosition(core)))
                fail(
                    within,
                    phrase(
                        "This solves for the new state in a way that fits only your own force. Give an implicit method as a tableau."));
            else if (anatomy_.hiddenPower(factor) > 0)
                tell(
                    within,
                    phrase(
                        "This damping scales with the step, as it should. It counts as part of the force, and is left out."));
            assumes = assumes || anatomy_.hiddenPower(factor) == 0;
        }
        if (!assumes)
            return product.number;
        // The unknown may be the share that is kept, or the share that is lost.
        const double undamped = anatomy_.isVelocity(core) && product.number < 0 ? 0
                                : core == roles_.x.before                       ? 2
                                                          : std::copysign(1, product.number);
        const double unknown =
            std::abs(numberWith(keptShare) - undamped) < std::abs(numberWith(1 - keptShare) - undamped)
                ? keptShare
                : 0.01;
        tell(within, phrase("The text gives no value for %1, so a damping of 1% a step is assumed.")
                         .arg(otherFactors(product, core)));
        return numberWith(unknown);
    }

    std::string otherFactors(const Product& product, int core) const
    {
        std::vector<std::string> names;
        for (const auto& [factor, power] : product.factors)
            for (const auto& [monomial, coefficient] :
                 factor == core ? Polynomial() : anatomy_.polynomials()[factor])
                for (const auto& [value, exponent] : monomial)
                    if (value >= 0 && !nameOfValue(flow_, value).empty())
                        names.push_back("“" + nameOfValue(flow_, value) + "”");
        return joined(names, ", ");
    }

    Summand forceSummand(const Product& product, int core, int within, Use use)
    {
        const Sight sight = anatomy_.sightOf(product, within);
        checkSight(sight, within);
        ForcePart part{.line = flow_[within].line,
                       .within = within,
                       .inVelocity = use.inVelocity,
                       .seesPosition = !sight.positions.empty() || sight.when >= 0 || sight.keptForce >= 0,
                       .seesVelocity = !sight.velocities.empty(),
                       .isWrittenOut = product.hasConstant || product.factors.empty(),
                       .hasRightPower = use.power + product.power + product.lastPower ==
                                        (use.inVelocity || roles_.form == Roles::Form::FirstOrder ? 1 : 2)};
        for (const auto& [factor, power] : product.factors) {
            part.shape +=
                anatomy_.shapeOf(factor) * anatomy_.shapeOf(factor) * static_cast<std::size_t>(2 * power + 5);
            part.isWrittenOut =
                part.isWrittenOut || anatomy_.isPosition(factor) || anatomy_.isVelocity(factor) ||
                (flow_[factor].kind != Value::Kind::Assigned && !flow_[factor].operands.empty() &&
                 (flow_[factor].kind == Value::Kind::Arithmetic || functionNamed(flow_[factor].name)));
        }
        part.seesPosition = part.seesPosition && !product.factors.empty();
        part.time = sight.times.empty() ? std::nullopt : std::optional(std::ranges::max(sight.times));

        const bool isNamed = core >= 0 && flow_[core].kind == Value::Kind::Assigned &&
                             !anatomy_.isPosition(core) && !anatomy_.isVelocity(core);
        part.evaluation = evaluationAt(sight, isNamed ? core : within);
        part.evaluation.named = isNamed ? core : -1;
        part.isHeld = !part.seesPosition && !part.seesVelocity && sight.when < 0;
        parts_.all.push_back(part);
        return {product.number, product.power, product.lastPower, -1,
                static_cast<int>(parts_.all.size()) - 1};
    }

    void checkSight(const Sight& sight, int within)
    {
        if (sight.unreadable >= 0)
            fail(sight.unreadable, unreadableLine());
        if (sight.handsStepTo >= 0)
            fail(
                sight.handsStepTo,
                phrase(
                    "The step goes into “%1”, which is not in the text. Paste that function too, or write out what it does.")
                    .arg(flow_[sight.handsStepTo].name));
        if (roles_.form != Roles::Form::FirstOrder)
            return;
        const bool seesOwnStage =
            !sight.positions.empty() && anatomy_.polynomials()[sight.positions.back()].size() > 1;
        if (sight.seesNewState && !sight.seesUpdatedState && sight.positions.empty())
            fail(
                within,
                phrase(
                    "This slope sees only the other variable, so it is unclear which is the position. Paste the functions that it calls too."));
        else if (sight.seesNewState ? !seesOwnStage || sight.seesOldState
                                    : seesOwnStage && sight.seesOldState)
            fail(
                within,
                phrase(
                    "This slope sees some variables after their update and others before it, which no method for y' = f(t, y) does. Work out all the slopes first, and then update the variables."));
        if (sight.keptForce >= 0)
            fail(
                firstOverwriting(sight.keptForce),
                phrase(
                    "A slope is kept from one step to the next, which a rule for y' = f(t, y) cannot do. If it is a velocity, change it only by adding to it, as in v += a * dt."));
    }

    /// The first assignment to this variable that does not build on what it held.
    int firstOverwriting(int input) const
    {
        for (int id = input; id < std::ssize(flow_.values); ++id)
            if (isAssignmentTo(flow_[id], flow_[input].name) &&
                !anatomy_.polynomials()[id].contains({{input, 1}}))
                return id;
        return input;
    }

    /// A force that names no position is evaluated where it is worked out, or else at the start of the step.
    Evaluation evaluationAt(const Sight& sight, int when)
    {
        const bool isFresh = sight.when >= 0 || !sight.positions.empty() || !sight.velocities.empty();
        if (sight.keptForce >= 0 && !isFresh) {
            if (step_.keptInput >= 0 && step_.keptInput != sight.keptForce)
                fail(when, phrase("Two forces are kept from earlier steps, and a rule can keep only one."));
            step_.keptInput = sight.keptForce;
            return {.isKept = true};
        }
        const int moment = !isFresh ? 0 : sight.when >= 0 ? sight.when : when;
        const auto held = [&](const Carried& variable) {
            return moment == 0 ? variable.before : flow_.heldBefore(variable.key, moment);
        };
        const bool seesOnlyStage = sight.positions.empty() && !sight.velocities.empty() &&
                                   !isAssignmentTo(flow_[sight.velocities.back()], roles_.partner.key) &&
                                   anatomy_.polynomials()[sight.velocities.back()].size() > 1;
        // A function may look at the position without being handed it, and so see that it has moved.
        const bool needsPosition = seesOnlyStage && (sight.when < 0 || held(roles_.x) == roles_.x.before);
        const Evaluation evaluation{.x = needsPosition             ? roles_.x.before
                                         : sight.positions.empty() ? held(roles_.x)
                                                                   : sight.positions.back(),
                                    .v = !hasVelocity()             ? -1
                                         : sight.velocities.empty() ? held(roles_.partner)
                                                                    : sight.velocities.back(),
                                    .needsPosition = needsPosition};
        lowerValue(evaluation.x, {});
        if (evaluation.v >= 0)
            lowerValue(evaluation.v, {.inVelocity = true});
        return evaluation;
    }

    void lowerKeptForce()
    {
        step_.keptFinal = anatomy_.finalValueOf(step_.keptInput);
        const int holder = flow_[step_.keptFinal].operands[0];
        const int core = flow_[holder].kind == Value::Kind::Assigned ? holder : step_.keptFinal;
        const Summand summand = forceSummand({.factors = {{core, 1}}}, core, step_.keptFinal, {true, 1});
        step_.sums[step_.keptFinal] = {summand};
        if (parts_.all.back().evaluation.isKept)
            fail(step_.keptFinal,
                 phrase("Two forces are kept from earlier steps, and a rule can keep only one."));
    }

    void tell(int at, const Message& message) { addNote(step_.notes, {flow_[at].line, message}); }

    void fail(int at, const Message& reason)
    {
        error_ = error_.value_or(reason.at({.line = flow_[at].line}));
    }

    const Flow& flow_;
    const Roles& roles_;
    Anatomy anatomy_;
    BareStep step_; ///< Until withOneForce(), a summand's evaluation is an index into `parts_`.
    ForceParts parts_;
    std::optional<Message> error_;
};

} // namespace

Result<BareStep> lower(const Flow& flow, const Roles& roles)
{
    return Lowerer(flow, roles).run();
}

} // namespace dtlab::code
