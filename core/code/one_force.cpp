#include "core/code/one_force.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dtlab::code {
namespace {

/// How much of each input, and of each part of the force, a value holds when dt is 1.
struct Shares {
    std::map<int, double> ofInput;
    std::map<int, double> ofPart;
};

class ForceJoiner {
public:
    ForceJoiner(BareStep step, ForceParts parts, const Flow& flow, const Roles& roles)
        : step_(std::move(step)), parts_(std::move(parts)), flow_(flow), roles_(roles)
    {
    }

    Result<BareStep> run()
    {
        const bool hasVelocity = roles_.form == Roles::Form::PositionAndVelocity;
        const Carried& pushed = hasVelocity ? roles_.partner : roles_.x;
        const double drift = hasVelocity ? sharesOf(roles_.x.after).ofInput[roles_.partner.before] : 1;
        const bool losesMove = roles_.form == Roles::Form::TwoPositions && roles_.partner.before >= 0 &&
                               sharesOf(roles_.x.after).ofInput[roles_.partner.before] == 0;
        for (const Carried* variable : {&roles_.x, &pushed})
            if (!(sharesOf(variable->after).ofInput[variable->before] > 0.5) || drift == 0 || losesMove)
                return failure(notCarriedOn(variable->key, flow_[variable->after].line));

        for (const auto& [part, share] : sharesOf(pushed.after).ofPart)
            weights_[parts_.all[part].shape] += share;
        const double scale = parts_.all.empty() ? 1 : chooseForce();
        if (const ForcePart* odd = stageWithAnotherForce())
            return failure(
                phrase(
                    "The force here is not the formula that the other stages use. Write it once, as a function of the position and the velocity, and call that in each stage.")
                    .at({.line =
                             flow_[odd->evaluation.named >= 0 ? odd->evaluation.named : odd->within].line}));
        rewrite(scale, parts_.driftHasConstant || drift < 0 ? drift : 1);
        shares_.clear();
        setTimes();
        if (roles_.form == Roles::Form::TwoPositions && step_.keptInput >= 0)
            evaluateKeptForceAfresh();
        for (const auto& [id, sum] : step_.sums)
            if (std::ranges::any_of(sum, [](const Summand& each) {
                    return !std::isfinite(each.number) || std::abs(each.power) + std::abs(each.lastPower) > 8;
                }))
                return failure(unreadableLine().at({.line = flow_[id].line}));
        return std::move(step_);
    }

private:
    /// A damping such as v *= 0.99 is no weight, so it counts as 1.
    Shares sharesOf(int id)
    {
        if (!step_.sums.contains(id))
            return {.ofInput = {{id, 1}}};
        if (shares_.contains(id))
            return shares_.at(id);
        shares_[id] = {};
        Shares total;
        std::map<int, double> carried;
        for (const Summand& summand : step_.sums.at(id))
            carried[summand.value] += summand.power == 0 ? summand.number : 0;
        for (const Summand& summand : step_.sums.at(id)) {
            if (summand.value < 0) {
                total.ofPart[summand.evaluation] += summand.number;
                continue;
            }
            const double kept = carried[summand.value];
            const bool damps = summand.power == 0 && kept >= 0.8 && kept < 1 &&
                               roles_.form == Roles::Form::PositionAndVelocity;
            const double number = damps ? summand.number / kept : summand.number;
            const Shares part = sharesOf(summand.value);
            for (const auto& [input, share] : part.ofInput)
                total.ofInput[input] += number * share;
            for (const auto& [force, share] : part.ofPart)
                total.ofPart[force] += number * share;
        }
        return shares_[id] = total;
    }

    /// Returns what the numbers of its terms are to be divided by.
    double chooseForce()
    {
        const ForcePart chief = *std::ranges::max_element(parts_.all, {}, [this](const ForcePart& part) {
            return std::tuple(weights_[part.shape] != 0, !part.hasRightPower && part.seesPosition,
                              part.seesPosition, !part.seesVelocity);
        });
        const double weight = weights_[chief.shape];
        // The old and the new force of velocity Verlet may have different names, and share the weight.
        double shared = 0;
        for (const auto& [shape, each] : weights_)
            shared += std::abs(each) < 0.999 ? each : 0;
        const bool isShared = std::abs(weight) < 0.999 && std::abs(std::abs(shared) - 1) < 1e-9;
        for (const auto& [shape, each] : weights_)
            if (shape == chief.shape || each == 0 || (isShared && std::abs(each) < 0.999))
                kept_.insert(shape);
        step_.hasForce = weight != 0;

        const auto count = std::ranges::count_if(parts_.all, [&](const ForcePart& part) {
            return part.shape == chief.shape && part.inVelocity == chief.inVelocity;
        });
        const bool isOwnNumber = chief.isWrittenOut || parts_.hasConstant ||
                                 (count == 1 && (std::abs(weight) > 2 || std::abs(weight) < 0.2));
        return weight == 0 ? 1 : isShared ? shared : isOwnNumber ? weight : std::copysign(1, weight);
    }

    /// A part may be dropped if each stage has it. Otherwise the stages disagree on what the force is.
    const ForcePart* stageWithAnotherForce() const
    {
        std::set<int> stages;
        std::map<std::size_t, std::set<int>> stagesOfShape;
        for (const ForcePart& part : parts_.all)
            (kept_.contains(part.shape) ? stages : stagesOfShape[part.shape])
                .insert(flow_.originOf(std::max(part.evaluation.x, 0)));
        const auto odd = std::ranges::find_if(parts_.all, [&](const ForcePart& part) {
            return !kept_.contains(part.shape) && part.seesPosition &&
                   (part.isWrittenOut || part.evaluation.named >= 0) && stagesOfShape[part.shape] != stages;
        });
        return stages.size() > 1 && odd != parts_.all.end() ? &*odd : nullptr;
    }

    void rewrite(double scale, double drift)
    {
        for (auto& [id, sum] : step_.sums) {
            const auto isDropped = [this](const Summand& summand) {
                return summand.value < 0 && !kept_.contains(parts_.all[summand.evaluation].shape);
            };
            std::vector<Summand> rest;
            std::ranges::remove_copy_if(sum, std::back_inserter(rest), isDropped);
            const auto chief = std::ranges::find(rest, -1, &Summand::value);
            for (const Summand& summand : sum)
                if (isDropped(summand))
                    absorb(parts_.all[summand.evaluation],
                           chief == rest.end() ? nullptr : &parts_.all[chief->evaluation]);
            for (Summand& summand : rest) {
                if (summand.value < 0 && id != step_.keptFinal)
                    summand.number /= scale * (parts_.all[summand.evaluation].inVelocity ? 1 : drift);
                else if (parts_.drifts.contains({id, summand.value}))
                    summand.number /= drift;
            }
            sum = rest;
        }
    }

    void absorb(const ForcePart& dropped, ForcePart* chief)
    {
        if (!chief) {
            const Finding note{
                dropped.line,
                phrase("This adds one more part of the same force, so it needs no line of its own.")};
            addNote(step_.notes, note);
            return;
        }
        if (dropped.seesVelocity && !chief->seesVelocity) {
            chief->seesVelocity = true;
            chief->evaluation.v = dropped.evaluation.v;
            chief->evaluation.needsPosition = dropped.evaluation.needsPosition && !chief->seesPosition;
        }
        chief->time = chief->time ? chief->time : dropped.time;
    }

    /// Where the code's force knows no time, it gets the time that goes with its position.
    void setTimes()
    {
        const auto isKept = [this](const ForcePart& part) { return kept_.contains(part.shape); };
        for (const ForcePart& part : parts_.all) {
            step_.seesTime = step_.seesTime || (isKept(part) && part.time);
            step_.seesVelocity = step_.seesVelocity || (isKept(part) && part.seesVelocity);
        }
        const Polynomials all(flow_, roles_.step, roles_.stepPower);
        const auto isSame = [&](int a, int b) {
            return a == b || (a >= 0 && b >= 0 && areAlike(all[a], all[b]));
        };
        std::vector<int> evaluationOf;
        for (ForcePart& part : parts_.all) {
            Evaluation& own = part.evaluation;
            own.time = step_.seesTime || own.isKept ? part.time.value_or(0) : reachOf(own.x);
            if (own.needsPosition && isKept(part))
                makeUpPosition(part);
            const auto same = std::ranges::find_if(step_.evaluations, [&](const Evaluation& other) {
                return other.isKept == own.isKept && isSame(other.x, own.x) && other.time == own.time &&
                       (!step_.seesVelocity || isSame(other.v, own.v));
            });
            evaluationOf.push_back(static_cast<int>(same - step_.evaluations.begin()));
            if (same == step_.evaluations.end() && isKept(part))
                step_.evaluations.push_back(own);
            if (isKept(part) && part.isHeld && !part.seesVelocity && own.named < 0 &&
                own.x == roles_.x.before && flow_.heldBefore(roles_.x.key, part.within) != own.x)
                step_.notes.push_back(
                    {part.line,
                     phrase(
                         "No line sets this force, so it is read as the one from the start of the step, before the position moved.")});
        }
        for (auto& [id, sum] : step_.sums)
            for (Summand& summand : sum)
                summand.evaluation = summand.value < 0 ? evaluationOf[summand.evaluation] : -1;
    }

    /// Where the velocity has gained c dt a(v_j), the position gains c dt v_j, as in any Runge-Kutta stage.
    void makeUpPosition(ForcePart& part)
    {
        Evaluation& own = part.evaluation;
        for (const auto& [earlier, share] : sharesOf(own.v).ofPart) {
            const int velocity = parts_.all[earlier].evaluation.v;
            own.moves.emplace_back(share, velocity < 0 ? roles_.partner.before : velocity);
            own.time += step_.seesTime ? 0 : share;
        }
        const Finding note{
            part.line,
            phrase(
                "Your force does not use the position. The test force does, and gets the one that goes with this velocity.")};
        if (std::ranges::count(step_.notes, note.message, &Finding::message) == 0)
            step_.notes.push_back(note);
    }

    /// How many steps ahead a position is.
    double reachOf(int position)
    {
        Shares shares = sharesOf(position);
        double reach = roles_.form == Roles::Form::TwoPositions ? shares.ofInput[roles_.x.before] - 1
                                                                : shares.ofInput[roles_.partner.before];
        for (const auto& [part, share] :
             roles_.form == Roles::Form::FirstOrder ? shares.ofPart : std::map<int, double>())
            reach += share;
        return std::abs(reach) < 100 ? reach : 0;
    }

    /// A rule keeps a position or a force, and not both. The kept force is that at x, or at x_prev.
    void evaluateKeptForceAfresh()
    {
        const Evaluation last = step_.evaluations[step_.sums.at(step_.keptFinal).front().evaluation];
        const bool isStale = last.x == roles_.x.before && roles_.partner.before >= 0;
        for (Evaluation& evaluation : step_.evaluations)
            if (evaluation.isKept)
                evaluation = {.x = isStale ? roles_.partner.before : roles_.x.before,
                              .time = isStale ? -1.0 : 0.0};
        step_.keptInput = step_.keptFinal = -1;
    }

    BareStep step_;
    ForceParts parts_;
    const Flow& flow_;
    const Roles& roles_;
    std::map<int, Shares> shares_;
    std::map<std::size_t, double> weights_; ///< Of each shape, in what the force pushes.
    std::set<std::size_t> kept_;
};

} // namespace

Result<BareStep> withOneForce(BareStep step, ForceParts parts, const Flow& flow, const Roles& roles)
{
    return ForceJoiner(std::move(step), std::move(parts), flow, roles).run();
}

} // namespace dtlab::code
