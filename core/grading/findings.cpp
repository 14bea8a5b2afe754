#include "core/grading/findings.h"

#include "core/base/text.h"
#include "core/grading/sampling.h"
#include "core/grading/test_runs.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace dtlab {
namespace {

using Instruction = Rule::Instruction;

bool isAbout(double a, double b)
{
    return std::abs(a - b) < 1e-7;
}

template <class Predicate>
int lastLineWhere(const Method& method, const Predicate& predicate)
{
    for (const Instruction& instruction : method.rule.instructions | std::views::reverse)
        if (predicate(instruction))
            return instruction.line;
    return 0;
}

int lineThatSets(const Method& method, Rule::Given given)
{
    return lastLineWhere(method, [&](const Instruction& one) { return one.result == given; });
}

int lineThatReads(const Method& method, Rule::Given given)
{
    return lastLineWhere(method, [&](const Instruction& one) {
        return one.kind == Instruction::Kind::Arithmetic &&
               (one.operands[0] == given || one.operands[1] == given);
    });
}

/// Of the nth call of the force in a step, counting from 0.
int lineOfCall(const Method& method, std::size_t n)
{
    for (const Instruction& one : method.rule.instructions)
        if ((one.kind == Instruction::Kind::Acceleration || one.kind == Instruction::Kind::Slope) && n-- == 0)
            return one.line;
    return 0;
}

int lineOfLastCall(const Method& method, const ReportCard& card)
{
    return lineOfCall(method, static_cast<std::size_t>(std::max(card.cost - 1, 0.0)));
}

std::string commaSeparated(const std::vector<double>& numbers)
{
    std::vector<std::string> texts(numbers.size());
    std::ranges::transform(numbers, texts.begin(),
                           [](double number) { return roundedText(isAbout(number, 0) ? 0 : number, 3); });
    return joined(texts, ", ");
}

/// With no force it must coast, and under a steady one gain just dt a in each step. Otherwise it is no
/// integrator yet.
std::optional<Finding> inconsistency(const Method& method)
{
    const bool keepsPositions = method.rule.readsPrevious;
    const auto coasting = [&](double dt) {
        return positionsAfter(method, testSystem("x'' = 0", {{"v", 1}}), std::vector(5, dt));
    };
    const auto gainAt = [&](double dt) {
        const std::vector<double> x = positionsAfter(method, testSystem("x'' = 1"), std::vector(5, dt));
        return (x[5] - 2 * x[4] + x[3]) / (dt * dt);
    };
    const auto speedAt = [&](double dt) { return (coasting(dt)[5] - coasting(dt)[4]) / dt; };
    const int moveLine = keepsPositions ? lineThatReads(method, Rule::XPrev) : lineThatSets(method, Rule::X);
    const int kickLine = keepsPositions ? lineOfCall(method, 0) : lineThatSets(method, Rule::V);
    const double speed = speedAt(0.1);
    const double gain = gainAt(0.1);

    if (keepsPositions && method.rule.assignsPrevious && isAbout(speed, 0))
        return Finding{
            lineThatSets(method, Rule::XPrev),
            phrase(
                "x_prev ends up equal to x, so the velocity that it should carry is lost. Work out the new position first, then copy the old x into x_prev, and only then overwrite x.")};
    if (isAbout(speed, 10) && isAbout(speedAt(0.2), 5))
        return Finding{moveLine, phrase("The position moves by v, not by v·dt.")};
    if (!isAbout(speed, 1) && isAbout(speed, speedAt(0.2)) && !keepsPositions)
        return Finding{
            moveLine,
            phrase(
                "The weights of the velocities add up to %1, so that is how fast time passes. They must add up to 1.")
                .arg(roundedText(speed, 4))};
    if (!isAbout(speed, 1))
        return Finding{
            moveLine,
            phrase("With no force at all, a speed of 1 becomes %1 within five steps. It should stay 1.")
                .arg(roundedText(speed, 4))};
    if (isAbout(gain, 2 * gainAt(0.2)) && !isAbout(gain, 0))
        return Finding{
            kickLine,
            keepsPositions
                ? phrase(
                      "The position gains a·dt, which is a velocity. It must gain a·dt². At 60 steps a second, gravity is 60 times too strong.")
                : phrase(
                      "A factor dt is missing: the velocity must gain a·dt, and a term in the position needs a·dt².")};
    if (isAbout(2 * gain, gainAt(0.2)) && !isAbout(gain, 0))
        return Finding{kickLine,
                       phrase("There is a factor dt too many, so the force fades away as the step shrinks.")};
    if (gain == 0)
        return Finding{kickLine, phrase("The force has no effect: nothing uses a.")};
    if (!isAbout(gain, 1))
        return Finding{
            kickLine,
            phrase(
                "The weights of the force add up to %1, so every force is that many times as strong. They must add up to 1.")
                .arg(roundedText(gain, 4))};
    return std::nullopt;
}

/// Of a Runge-Kutta method that gets less than its stages could give.
std::optional<Finding> wastedStage(const Method& method, const ReportCard& card, const Sampling& stages)
{
    const std::size_t count = stages.weights.size();
    if (count < 2 || count > 4 || card.order > static_cast<double>(count) - 0.5 || card.symplectic)
        return std::nullopt;
    if (stages.stale)
        return Finding{
            lineOfCall(method, *stages.stale),
            phrase(
                "Stage %1 does not use the slope that stage %2 has just found, but an older one. %3 evaluations give only order %4.")
                .arg(*stages.stale + 1)
                .arg(*stages.stale)
                .arg(count)
                .arg(roundedText(card.order, 1))};
    // The weights must integrate 1, t, t^2 ... exactly.
    for (int power = 1; std::cmp_less(power, count); ++power) {
        double sum = 0;
        for (std::size_t i = 0; i < count; ++i)
            sum += stages.weights[i] * std::pow(stages.reach[i], power);
        if (!isAbout(sum, 1.0 / (power + 1)))
            return Finding{
                lineThatSets(method, stages.weightsAreOfVelocity ? Rule::V : Rule::X),
                phrase(
                    "The weights %1 do not suit slopes that are sampled at %2 of the step. %3 evaluations give only order %4.")
                    .arg(commaSeparated(stages.weights))
                    .arg(commaSeparated(stages.reach))
                    .arg(count)
                    .arg(roundedText(card.order, 1))};
    }
    return Finding{
        0,
        phrase("%1 evaluations give only order %2. Check how far each stage reaches, and along which slope.")
            .arg(count)
            .arg(roundedText(card.order, 1))};
}

Finding wrongTimes(const Method& method, const ReportCard& card, const std::optional<Sampling>& stages)
{
    const Message drop = phrase("Where the force depends on time, the order drops to %1.")
                             .arg(roundedText(card.orderWithForcing, 1));
    for (std::size_t i = 0; stages && i < stages->times.size(); ++i)
        if (!isAbout(stages->times[i], stages->reach[i]))
            return {lineOfCall(method, i),
                    phrase("Stage %1 looks %2 of a step ahead, but asks for the force at t + %3·dt. %4")
                        .arg(i + 1)
                        .arg(commaSeparated({stages->reach[i]}))
                        .arg(commaSeparated({stages->times[i]}))
                        .arg(drop)};
    return {
        lineOfLastCall(method, card),
        phrase("The force is asked for at the wrong time: give each call its own, as in a(x, v, t + dt). %1")
            .arg(drop)};
}

void addGraduation(const Method& method, const ReportCard& card, std::vector<Finding>& findings)
{
    const bool movesLate = positionsAfter(method, testSystem("x'' = 1"), {0.1}).back() == 0;
    const std::string growth = card.springGrowth < 1 ? roundedText(100 * card.springGrowth, 3)
                                                     : roundedText(std::round(100 * card.springGrowth), 7);
    if (!card.springHolds() && movesLate && card.cost < 1.5)
        findings.push_back(
            {lineThatSets(method, Rule::X),
             phrase(
                 "The position moves by the old velocity, so a spring gains energy at every step size: %1% in ten swings. Change v first, and move by the new v.")
                 .arg(growth)});
    else if (!card.springHolds())
        findings.push_back(
            {0,
             phrase(
                 "A spring gains energy: %1% in ten swings at 60 steps a second. It will explode in the end.")
                 .arg(growth)});

    if (!ReportCard::isRightFall(card.freeFall))
        findings.push_back(
            {0, phrase("It falls %1 m in a second, not 4.9 m.").arg(roundedText(card.freeFall, 4))});
    else if (!ReportCard::isRightFall(card.hitchedFall))
        findings.push_back(
            {lineThatReads(method, Rule::XPrev),
             phrase(
                 "When the step changes it falls %1 m, not 4.9 m. x − x_prev is the move of the last step: scale it by dt/dt_prev, and use a·dt·(dt + dt_prev)/2.")
                 .arg(roundedText(card.hitchedFall, 4))});
}

} // namespace

std::vector<Finding> findingsOn(const Method& method, const ReportCard& card)
{
    // All else that is wrong would follow from this.
    if (const std::optional<Finding> basic = inconsistency(method))
        return {*basic};

    std::vector<Finding> findings;
    const std::optional<Sampling> stages = samplingOf(method);
    if (const std::optional<Finding> wasted = stages ? wastedStage(method, card, *stages) : std::nullopt)
        findings.push_back(*wasted);
    addGraduation(method, card, findings);
    if (card.orderWithForcing < card.order - 0.6)
        findings.push_back(wrongTimes(method, card, stages));
    if (card.orderWithDamping < card.order - 0.6)
        findings.push_back(
            {lineOfLastCall(method, card),
             phrase(
                 "The force sees a velocity from another moment than its position. With drag, the order drops to %1.")
                 .arg(roundedText(card.orderWithDamping, 1))});
    return findings;
}

} // namespace dtlab
