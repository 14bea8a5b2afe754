#include "ui/equations/report_lines.h"

#include "core/catalogue/catalogue.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

namespace dtlab {

QString signOf(ReportLine::Mark mark)
{
    using enum ReportLine::Mark;
    return mark == Passed ? "✓ " : mark == Warning ? "⚠ " : mark == Failed ? "✗ " : "";
}

QString graduationLine(const ReportCard& card)
{
    return card.graduated() ? say("Graduated") : say("Not graduated yet");
}

std::vector<ReportLine> reportLines(const ReportCard& card)
{
    const auto order = [](double value) { return value >= 0.5 ? withDecimals(value, 1) : say("none"); };
    const auto yesOrNo = [](bool yes) { return yes ? say("yes") : say("no"); };
    QStringList names;
    for (const std::string& id : card.matches)
        names.append(worded(shippedMethod(id).value().name));
    const QString limit = card.stabilityLimit == 0 ? say("at no step")
                          : std::isinf(card.stabilityLimit)
                              ? say("at every step")
                              : say("up to ω·Δt = %1").arg(readable(card.stabilityLimit));
    const auto energyChangeOf = [](const ReportCard& each) {
        const double growth = std::abs(each.springGrowth) < 1e-8 ? 0 : 100 * each.springGrowth;
        return (growth > 0 ? "+" : "") + readable(growth) + " %";
    };
    using enum ReportLine::Mark;
    const auto markFor = [](bool passed) { return passed ? Passed : Failed; };
    std::vector<ReportLine> lines{
        {say("Energy in ten swings"), energyChangeOf(card),
         card.losesEnergy() ? Warning : markFor(card.springHolds())},
        {say("Fall in a second"), readable(card.freeFall) + " m",
         markFor(ReportCard::isRightFall(card.freeFall))},
        {say("With a change of step"), readable(card.hitchedFall) + " m",
         markFor(ReportCard::isRightFall(card.hitchedFall))},
        {say("Same as"), names.isEmpty() ? say("no built-in method") : names.join(", ")},
        {say("Order"),
         say("%1; damped %2; forced %3")
             .arg(order(card.order), order(card.orderWithDamping), order(card.orderWithForcing))},
        {say("Symplectic, reversible"), yesOrNo(card.symplectic) + ", " + yesOrNo(card.reversible)},
        {say("Stable on a linear spring"),
         card.limitIsFor60Hz ? say("%1 (for 60 steps a second)").arg(limit) : limit},
        {say("Evaluations a step"), readable(card.cost)},
    };
    for (const ReportCard& stored : card.ifStored)
        lines.insert(lines.begin() + 1, {say("The same, if a is stored"), energyChangeOf(stored),
                                         markFor(stored.passesChecks())});
    return lines;
}

QStringList findingLines(const std::vector<Finding>& findings)
{
    QStringList lines;
    for (const auto& [line, message] : findings)
        lines.append(wordedAtLine(line, message));
    return lines;
}

} // namespace dtlab
