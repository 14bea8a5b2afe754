#include "core/grading/findings.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/grading/blame.h"
#include "core/grading/consistency.h"
#include "core/grading/damping.h"
#include "core/grading/stage_findings.h"
#include "core/grading/test_runs.h"

#include <cmath>
#include <numbers>
#include <span>

namespace dtlab {
namespace {

/// Whether a step ends by evaluating the force at its new position.
bool isFreshWhenKept(const Method& method)
{
    std::vector<Sample> samples;
    Stepper stepper(method, testSystem("x'' = -x", {{"x", 1}, {"v", 1}}));
    stepper.record(&samples);
    return stepper.step(0, 0.1) && isAbout(samples.back().y[0], stepper.state()[0]);
}

Finding twoReadings(const Method& method, const ReportCard& card)
{
    const auto outcome = [](const ReportCard& each) {
        const Message name =
            each.matches.empty() ? phrase("no built-in method") : shippedMethod(each.matches[0]).value().name;
        return (each.passesChecks() ? phrase("%1, which graduates") : phrase("%1, which does not graduate"))
            .arg(name);
    };
    return {
        lineOfBareForce(method),
        phrase(
            "A bare a can mean two things here. As the force at this line, the rule is %1. As a variable that was set before the step, as in a program, it is %2. Write a(x), or store it first with acc = a(x).")
            .arg(outcome(card))
            .arg(outcome(card.ifStored[0]))};
}

Finding findingOn(const StepDamping& damping)
{
    const auto percentKept = [&](int steps) {
        return roundedText(100 * std::pow(damping.keptShare, steps), 3);
    };
    return {
        damping.line,
        phrase(
            "This damping depends on the frame rate: after one second, %1% of a velocity is left at 30 steps a second, and %2% at 120. Scale it by the step, as in v *= pow(%3, 60 * dt), or make the drag a force.")
            .arg(percentKept(30))
            .arg(percentKept(120))
            .arg(roundedText(damping.keptShare, 6))};
}

void addGraduation(const Method& method, const ReportCard& card, std::vector<Finding>& findings)
{
    const double firstMove = positionsAfter(method, testSystem("x'' = 1"), {0.1}).back();
    const bool movesLate = firstMove == 0;
    const std::string growth = card.springGrowth < 1 ? roundedText(100 * card.springGrowth, 3)
                                                     : roundedText(std::round(100 * card.springGrowth), 7);
    if (!card.springHolds() && movesLate && card.cost < 1.5 && !method.rule.isFirstOrder)
        findings.push_back(
            {lineThatSets(method, Rule::X),
             phrase(
                 "The position moves by the old velocity, so a spring gains energy at every step size: %1% in ten swings. Change v first, and move by the new v.")
                 .arg(growth)});
    else if (!card.springHolds() && method.rule.keepsForce && card.cost < 1.5 && !isFreshWhenKept(method) &&
             card.order < 1.5)
        findings.push_back(
            {lineOfCall(method, 0),
             phrase(
                 "The force is worked out before the position has its new value, so it is a step late, and a spring gains %1% in ten swings. Move first, and then work out the force.")
                 .arg(growth)});
    else if (!card.springHolds() && method.isRule && card.cost < 1.5 && isAbout(firstMove, 0.1 * 0.1 / 2) &&
             !method.rule.keepsForce && !method.rule.readsPrevious && !isFreshWhenKept(method) &&
             card.order < 1.5)
        findings.push_back(
            {lineThatSets(method, Rule::V),
             phrase(
                 "This is exact only for a constant force. The velocity misses how the force changes within the step, so a spring gains %1% in ten swings. Work out the force again after the move, and use the mean of the two here.")
                 .arg(growth)});
    else if (const double hours = std::numbers::ln2 / std::log1p(card.springGrowth) * 10 / 3600;
             !card.springHolds() && hours > 1)
        findings.push_back(
            {0,
             phrase(
                 "A spring gains a trace of energy: %1% in ten swings at 60 steps a second. That matters only in a very long run, since it takes %2 hours to double.")
                 .arg(growth)
                 .arg(roundedText(hours, 2))});
    else if (!card.springHolds())
        findings.push_back(
            {0,
             phrase(
                 "A spring gains energy: %1% in ten swings at 60 steps a second. It will explode in the end.")
                 .arg(growth)});
    else if (card.losesEnergy())
        findings.push_back(
            {0,
             phrase(
                 "A spring loses %1% of its energy in ten swings, with no friction at all. The step itself damps it.")
                 .arg(roundedText(-100 * card.springGrowth, 3))});

    if (!ReportCard::isRightFall(card.freeFall))
        findings.push_back(
            {0, phrase("It falls %1 m in a second, not 4.9 m.").arg(roundedText(card.freeFall, 4))});
    else if (!ReportCard::isRightFall(card.hitchedFall))
        findings.push_back(
            {lineThatReads(method, Rule::XPrev),
             (method.rule.readsPrevious
                  ? phrase(
                        "When the step changes it falls %1 m, not 4.9 m. x − x_prev is the move of the last step: scale it by dt/dt_prev, and use a·dt·(dt + dt_prev)/2.")
                  : phrase("When the step changes it falls %1 m, not 4.9 m."))
                 .arg(roundedText(card.hitchedFall, 4))});
}

void addFindings(const Method& method, const ReportCard& card, std::vector<Finding>& findings)
{
    // All else that is wrong would follow from these.
    if (const std::vector<Finding> basic = inconsistenciesOf(method); !basic.empty()) {
        findings.insert(findings.end(), basic.begin(), basic.end());
        return;
    }

    const std::optional<Sampling> stages = samplingOf(method);
    if (const std::optional<Finding> wasted = stages ? wastedStage(method, card, *stages) : std::nullopt)
        findings.push_back(*wasted);
    addGraduation(method, card, findings);
    // Code whose own force knows no time, or no velocity, has made no mistake with them.
    if (card.orderWithForcing < card.order - 0.6 && method.rule.reading.seesTime && !method.isTableau())
        findings.push_back(wrongTimes(method, card, stages));
    if (card.orderWithDamping < card.order - 0.6 && method.rule.reading.seesVelocity &&
        !method.rule.isFirstOrder && !method.isTableau())
        findings.push_back(
            {lineOfLastCall(method, card),
             phrase(
                 "The force sees a velocity from another moment than its position. With drag, the order drops to %1.")
                 .arg(roundedText(card.orderWithDamping, 1))});
}

} // namespace

std::vector<Finding> findingsOn(const Method& method, const ReportCard& card)
{
    std::vector<Finding> findings = method.isTableau() ? slipsIn(method) : std::vector<Finding>();
    if (!card.ifStored.empty())
        findings.push_back(twoReadings(method, card));
    if (const std::optional<StepDamping> damping = stepDampingOf(method)) {
        findings.push_back(findingOn(*damping));
        const std::size_t first = findings.size();
        addFindings(damping->undamped, measureCard(damping->undamped), findings);
        // Their figures are not those of the card.
        for (Finding& finding : std::span(findings).subspan(first))
            finding.message = phrase("Apart from that damping: %1").arg(finding.message);
    } else {
        addFindings(method, card, findings);
    }
    return findings;
}

} // namespace dtlab
