#include "core/grading/consistency.h"

#include "core/base/text.h"
#include "core/grading/blame.h"
#include "core/grading/dimensions.h"
#include "core/grading/test_runs.h"

namespace dtlab {
namespace {

Finding findingOn(const StepMismatch& mismatch)
{
    return {
        mismatch.line,
        mismatch.hasTooMany
            ? phrase(
                  "There is a factor dt too many here: what is added does not have the unit of what it is added to.")
            : phrase(
                  "A factor dt is missing here: what is added does not have the unit of what it is added to.")};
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
    const std::vector<StepMismatch> mismatches = stepMismatchesIn(method.rule);
    const int velocityLine = method.rule.isFirstOrder ? moveLine : lineThatSets(method, Rule::V);
    const int kickLine = !mismatches.empty() ? mismatches[0].line
                         : keepsPositions    ? lineOfCall(method, 0)
                                             : velocityLine;
    const double speed = speedAt(0.1);
    const double gain = gainAt(0.1);

    if (keepsPositions && method.rule.assignsPrevious && isAbout(speed, 0))
        return Finding{
            lineThatSets(method, Rule::XPrev),
            phrase(
                "x_prev ends up equal to x, so the velocity that it should carry is lost. Work out the new position first, then copy the old x into x_prev, and only then overwrite x.")};
    if (isAbout(speed, 10) && isAbout(speedAt(0.2), 5))
        return Finding{moveLine, phrase("The position moves by v, not by v·dt.")};
    if (isAbout(2 * speed, speedAt(0.2)) && !isAbout(speed, 0))
        return Finding{
            mismatches.empty() ? moveLine : mismatches[0].line,
            phrase("There is a factor dt too many, so the motion slows down as the step shrinks.")};
    const bool feelsDrag = speed < 1 && speed > speedAt(0.2);
    if (!isAbout(speed, speedAt(0.2)) && !mismatches.empty() && (!feelsDrag || !mismatches[0].hasTooMany))
        return findingOn(mismatches[0]);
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
    if (isAbout(gain, 4 * gainAt(0.2)) && !isAbout(gain, 0))
        return Finding{
            kickLine,
            phrase(
                "The position gains a, where it must gain a·dt². The force then depends on the frame rate.")};
    if (isAbout(2 * gain, gainAt(0.2)) && !isAbout(gain, 0))
        return Finding{kickLine,
                       phrase("There is a factor dt too many, so the force fades away as the step shrinks.")};
    if (gain == 0)
        return Finding{kickLine, phrase("The force has no effect: nothing uses a.")};
    if (!isAbout(gain, gainAt(0.2)) && !mismatches.empty())
        return findingOn(mismatches[0]);
    if (!isAbout(gain, 1))
        return Finding{
            kickLine,
            phrase(
                "The weights of the force add up to %1, so every force is that many times as strong. They must add up to 1.")
                .arg(roundedText(gain, 4))};
    return std::nullopt;
}

} // namespace

std::vector<Finding> inconsistenciesOf(const Method& method)
{
    std::vector<Finding> findings;
    const std::optional<Finding> basic = inconsistency(method);
    const std::vector<StepMismatch> mismatches = stepMismatchesIn(method.rule);
    if (basic)
        findings.push_back(*basic);
    for (const StepMismatch& mismatch : mismatches)
        if (!basic || (mismatches.size() > 1 &&
                       (mismatch.line != basic->line ||
                        (&mismatch != mismatches.data() && mismatch.line == mismatches[0].line))))
            findings.push_back(findingOn(mismatch));
    return findings;
}

} // namespace dtlab
