#include "ui/guide/outline_page.h"

#include "ui/text/language.h"
#include "ui/widgets/link_card.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>

#include <algorithm>

namespace dtlab {
namespace {

QWidget* makeLessonCard(const Theme& theme, const Record& record, int index, const OpenLesson& open)
{
    const CourseEntry& entry = course()[index];
    auto* card = new LinkCard(theme, numberedTitle(index), worded(entry.summary));
    card->setCheckable(true);
    card->setChecked(entry.id == record.lastLesson);
    QObject::connect(card, &LinkCard::clicked, card, [open, index] { open(index, std::nullopt); });
    static_cast<QVBoxLayout*>(card->layout())->addStretch();
    if (!record.lessons.contains(entry.id))
        return card;

    const std::vector<LessonStep>& steps = shippedLesson(index).steps;
    const auto done =
        std::ranges::count_if(steps, [&](const LessonStep& step) { return record.isDone(entry.id, step); });
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setRange(0, static_cast<int>(steps.size()));
    bar->setValue(static_cast<int>(done));
    bar->setAccessibleName(say("Steps done: %1 of %2").arg(done).arg(steps.size()));
    const QString tally = done == std::ssize(steps) ? "✓" : QString("%1/%2").arg(done).arg(steps.size());
    static_cast<QVBoxLayout*>(card->layout())
        ->addLayout(makeRow({bar, makeLabel(tally, theme.font(12, QFont::DemiBold), "quiet")}));
    return card;
}

} // namespace

QWidget* makeOutlinePage(const Theme& theme, const Record& record, const OpenLesson& open)
{
    constexpr int columns = 4;
    auto* page = new QWidget;
    QVBoxLayout* parts = makeColumn(page, {20, 6, 20, 16}, 6);
    QGridLayout* grid = nullptr;
    for (int index = 0, part = 0; index < std::ssize(course()); ++index) {
        if (!grid || !course()[index].part.empty()) {
            parts->addSpacing(8);
            parts->addWidget(makeLabel(say("Part %1 · %2").arg(++part).arg(worded(course()[index].part)),
                                       theme.font(16, QFont::Bold)));
            grid = new QGridLayout;
            grid->setSpacing(7);
            for (int column = 0; column < columns; ++column)
                grid->setColumnStretch(column, 1);
            parts->addLayout(grid);
        }
        grid->addWidget(makeLessonCard(theme, record, index, open), grid->count() / columns,
                        grid->count() % columns);
    }
    parts->addStretch(1);
    return makePage(page);
}

QString numberedTitle(int lesson)
{
    return QString("%1\u2002%2").arg(lesson + 1).arg(worded(course()[lesson].title));
}

} // namespace dtlab
