#include "ui/scene/panels/suspects_card.h"

#include "core/checks/diagnosis.h"
#include "core/faults/fault.h"
#include "ui/scene/panels/check_row.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

namespace dtlab {

QWidget* makeSuspectsCard(const Theme& theme, const std::vector<Verdict>& verdicts)
{
    const std::vector<Suspect> suspects = diagnose(verdicts);
    QFrame* card = makeCard("tinted");
    card->setObjectName("diagnosis");
    QVBoxLayout* column = makeColumn(card, {11, 4, 11, 10}, 4);
    column->addWidget(makeHeading(theme, say("Suspects")));
    column->addWidget(makeParagraph(
        verdicts.front().isOutside && !suspects.empty()
            ? worded(caveatOnOutsideSuspects())
            : say("The measurements, matched against %1 known signatures.").arg(allFaults().size()),
        theme.font(12), "quiet"));

    constexpr std::size_t mostShown = 3;
    if (suspects.empty())
        column->addWidget(makeParagraph(worded(noSuspectIn(verdicts)), theme.font(13)));
    for (std::size_t rank = 0; rank < std::min(suspects.size(), mostShown); ++rank) {
        const Fault& fault = *faultNamed(suspects[rank].id).value();
        QLabel* name = makeParagraph(QString("%1. %2").arg(rank + 1).arg(worded(fault.name)),
                                     theme.font(14, QFont::DemiBold));
        name->setAccessibleName(name->text());
        column->addWidget(name);
        if (verdicts.front().isOutside) // There is no card of the fault to turn to.
            column->addWidget(makeParagraph(worded(fault.cause), theme.font(13)));
        QStringList evidence;
        for (const Verdict& verdict : verdicts)
            if (std::ranges::count(suspects[rank].evidence, verdict.check.id) > 0)
                evidence.append("✗ " +
                                say("%1: %2").arg(worded(verdict.check.title), measurementOf(verdict)));
        if (!suspects[rank].unexplained.empty())
            evidence.append(
                say("Failures that it does not explain: %1").arg(suspects[rank].unexplained.size()));
        column->addWidget(makeParagraph(evidence.join('\n'), theme.font(12), "quiet"));
    }
    return card;
}

} // namespace dtlab
