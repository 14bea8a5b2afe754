#include "app/verdicts.h"

#include "app/terminal.h"
#include "core/base/text.h"
#include "core/checks/diagnosis.h"
#include "core/faults/fault.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {
namespace {

void printReading(const Verdict& verdict)
{
    const Check& check = verdict.check;
    const std::string unit = worded(check.unit).toStdString();
    const QString reading = say("%1: %2; expected %3 ± %4")
                                .arg(worded(check.quantity), amount(verdict.measured, unit),
                                     amount(check.expected, ""), amount(check.tolerance, unit));
    printLine(QString("%1  %2  %3")
                  .arg(verdict.skipped()  ? say("skip")
                       : verdict.passed() ? say("pass")
                                          : say("FAIL"),
                       QString::fromStdString(check.id).leftJustified(18),
                       verdict.skipped() ? worded(check.whySkipped) : reading));
}

/// Whoever wrote the engine has to find the mistake in it, and needs to know what was tried.
void printRecipe(const Check& check)
{
    for (const auto& [title, text] : {std::pair(say("Set up"), check.setUp),
                                      {say("Log"), check.log},
                                      {say("Expect"), check.reason},
                                      {say("Cure"), check.cure}})
        printLine("      " + say("%1: %2").arg(title, worded(text)));
}

} // namespace

QString amount(double value, const std::string& unit)
{
    return std::isnan(value) ? say("blew up")
                             : QString::fromStdString(roundedText(value, 4) + ' ' + unit).trimmed();
}

Json verdictsAsJson(const std::vector<Verdict>& verdicts)
{
    Json all{{"checks", Json::array()},
             {"skipped", Json::array()},
             {"suspects", Json::array()},
             {"evidence", Json::object()}};
    for (const Verdict& verdict : verdicts) {
        const Check& check = verdict.check;
        if (verdict.skipped())
            all["skipped"].push_back({{"id", check.id}, {"reason", worded(check.whySkipped).toStdString()}});
        else
            all["checks"].push_back({{"id", check.id},
                                     {"passed", verdict.passed()},
                                     {"measured", verdict.measured},
                                     {"expected", check.expected},
                                     {"tolerance", check.tolerance},
                                     {"unit", check.unit.text()}});
    }
    for (const Suspect& suspect : diagnose(verdicts)) {
        all["suspects"].push_back(suspect.id);
        all["evidence"][suspect.id] = suspect.evidence;
    }
    return all;
}

void printVerdict(const Verdict& verdict)
{
    printReading(verdict);
    if (verdict.isOutside && verdict.failed())
        printRecipe(verdict.check);
}

void printVerdicts(const std::vector<Verdict>& verdicts)
{
    std::ranges::for_each(verdicts, printVerdict);
    const std::vector<Suspect> suspects = diagnose(verdicts);
    if (!suspects.empty())
        printLine('\n' + (verdicts.front().isOutside ? worded(caveatOnOutsideSuspects())
                                                     : say("Known signatures that match, likeliest first:")));
    else if (std::ranges::any_of(verdicts, &Verdict::failed))
        printLine('\n' + worded(noSuspectIn(verdicts)));
    for (const Suspect& suspect : suspects) {
        const Fault& fault = *faultNamed(suspect.id).value();
        printLine(QString::fromStdString("  " + suspect.id + "  (" + joined(suspect.evidence, ", ") + ")"));
        if (verdicts.front().isOutside)
            printLine("      " + worded(fault.cause));
        if (&suspect == &suspects.front())
            printLine("      " + worded(fault.cure));
    }
}

} // namespace dtlab
