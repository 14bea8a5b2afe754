#include "ui/guide/outline_page.h"

#include "ui/text/language.h"
#include "ui/widgets/link_card.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>

#include <algorithm>

namespace dtlab {
namespace {

void addProgressBar(LinkCard* card, const Theme& theme, const Record& record, const std::string& key,
                    const std::vector<LessonStep>& steps)
{
    const auto done =
        std::ranges::count_if(steps, [&](const LessonStep& step) { return record.isDone(key, step); });
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setRange(0, static_cast<int>(steps.size()));
    bar->setValue(static_cast<int>(done));
    bar->setAccessibleName(say("Steps done: %1 of %2").arg(done).arg(steps.size()));
    const QString tally = done == std::ssize(steps) ? "✓" : QString("%1/%2").arg(done).arg(steps.size());
    card->column().addLayout(makeRow({bar, makeLabel(tally, theme.font(12, QFont::DemiBold), "quiet")}));
}

LinkCard* makeLessonCard(const Theme& theme, const QString& title, const QString& summary, bool isLast,
                         const std::function<void()>& open)
{
    auto* card = new LinkCard(theme, title, summary);
    card->setCheckable(true);
    card->setChecked(isLast);
    QObject::connect(card, &LinkCard::clicked, card, open);
    card->column().addStretch();
    return card;
}

} // namespace

QWidget* makeOutlinePage(const Theme& theme, const Record& record, const OpenLesson& open,
                         const OpenFolder& openOwn)
{
    struct CoursePart {
        QString heading;
        std::vector<QWidget*> cards;
    };
    std::vector<CoursePart> parts;
    for (const auto& [key, seen] : record.lessons) {
        const std::string folder = seen.folder;
        if (!isLessonPath(QString::fromStdString(folder)))
            continue;
        const Result<Lesson> lesson = loadLesson(QString::fromStdString(folder));
        if (!lesson || recordKey({}, *lesson) != key)
            continue;
        if (parts.empty())
            parts.push_back({say("Your own lessons")});
        const Prose& prose = lesson->in(currentLanguage());
        LinkCard* card = makeLessonCard(theme, QString::fromStdString(prose.title),
                                        QString::fromStdString(prose.summary).simplified(),
                                        folder == record.lastLesson, [openOwn, folder] { openOwn(folder); });
        addProgressBar(card, theme, record, key, lesson->steps);
        parts.back().cards.push_back(card);
    }
    for (int index = 0, part = 0; index < std::ssize(course()); ++index) {
        const CourseEntry& entry = course()[index];
        if (index == 0 || !entry.part.empty())
            parts.push_back({say("Part %1 · %2").arg(++part).arg(worded(entry.part))});
        LinkCard* card =
            makeLessonCard(theme, numberedTitle(index), worded(entry.summary), entry.id == record.lastLesson,
                           [open, index] { open(index, std::nullopt); });
        if (record.lessons.contains(entry.id))
            addProgressBar(card, theme, record, entry.id, shippedLesson(index).steps);
        parts.back().cards.push_back(card);
    }

    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page, {20, 6, 20, 16}, 6);
    for (const auto& [heading, cards] : parts) {
        column->addSpacing(8);
        column->addWidget(makeLabel(heading, theme.font(16, QFont::Bold)));
        column->addLayout(makeCardGrid(cards, 4));
    }
    column->addStretch(1);
    return makePage(page);
}

QString numberedTitle(int lesson)
{
    return QString("%1\u2002%2").arg(lesson + 1).arg(worded(course()[lesson].title));
}

} // namespace dtlab
