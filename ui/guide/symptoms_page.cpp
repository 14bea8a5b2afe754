#include "ui/guide/symptoms_page.h"

#include "lessons/guide/symptoms.h"
#include "ui/guide/symptom_tile.h"
#include "ui/style/icons.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

namespace dtlab {
namespace {

QWidget* makeCauseCard(const Theme& theme, const Cause& cause, const OpenLesson& open, const Watch& watch)
{
    QFrame* card = makeCard();
    QVBoxLayout* column = makeColumn(card, {13, 10, 13, 11}, 6);
    QLabel* name = makeParagraph(worded(cause.name), theme.font(15, QFont::DemiBold));
    name->setAccessibleName(name->text());
    column->addWidget(name);
    column->addWidget(makeParagraph(worded(cause.advice), theme.font(14)));

    auto* links = new FlowLayout(5);
    column->addLayout(links);
    const auto addLink = [&](Icon icon, const QString& text, const std::function<void()>& follow) {
        QToolButton* link = makeIconButton(theme, icon, text);
        link->setProperty("role", "chip");
        link->setStyleSheet("padding: 2px 4px");
        link->setFont(theme.font(13));
        link->setIconSize(QSize(15, 15) * theme.zoom);
        link->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        QObject::connect(link, &QToolButton::clicked, link, follow);
        links->addWidget(link);
    };
    if (!cause.fault.empty())
        addLink(Icon::Eye, say("Watch it"), [watch, fault = cause.fault] { watch(fault, {}); });
    for (const Check& check : checklist({}))
        if (std::ranges::count(cause.checks, check.id) > 0)
            addLink(Icon::Tick, say("Check: %1").arg(worded(check.title)),
                    [watch, fault = cause.fault, id = check.id] { watch(fault, id); });
    for (const std::string& id : cause.lessons)
        if (const std::optional<int> lesson = placeInCourse(id))
            addLink(Icon::Outline, numberedTitle(*lesson), [open, place = *lesson] { open(place, 0); });
    return card;
}

QWidget* makeCauseList(const Theme& theme, const std::string& symptom, const OpenLesson& open,
                       const Watch& watch)
{
    const Page& page = symptoms().pictures.in(currentLanguage()).pages.at(symptom);
    auto* list = new QWidget;
    QVBoxLayout* column = makeColumn(list, {18, 14, 16, 14}, 8);
    column->addWidget(makeParagraph(QString::fromStdString(page.heading), theme.font(20, QFont::Bold)));
    column->addWidget(
        makeParagraph(QString::fromStdString(page.blocks.front().text).simplified(), theme.font(14)));
    column->addWidget(makeHeading(theme, say("Causes, likeliest first")));
    for (const Cause& cause : symptoms().causes.at(symptom))
        column->addWidget(makeCauseCard(theme, cause, open, watch));
    column->addStretch();
    return list;
}

} // namespace

QWidget* makeSymptomsPage(const Theme& theme, const OpenLesson& open, const Watch& watch)
{
    constexpr int columns = 3;
    QLabel* prompt =
        makeParagraph(say("Pick the picture that looks like your own simulation."), theme.font(16), "quiet");
    prompt->setAlignment(Qt::AlignCenter);
    prompt->setMargin(30);
    QScrollArea* causes = makeSidePanel(prompt);
    causes->setAccessibleName(say("Causes, likeliest first"));
    causes->setMinimumWidth(theme.px(300));

    auto* tiles = new QWidget;
    auto* grid = new QGridLayout(tiles);
    grid->setContentsMargins(16, 14, 14, 14);
    grid->setSpacing(8);
    auto* group = new QButtonGroup(tiles);
    const Lesson& pictures = symptoms().pictures;
    for (const LessonStep& picture : pictures.steps) {
        auto* tile = new SymptomTile(
            theme, picture,
            QString::fromStdString(pictures.in(currentLanguage()).pages.at(picture.id).heading));
        group->addButton(tile);
        grid->addWidget(tile, grid->count() / columns, grid->count() % columns);
        QObject::connect(tile, &SymptomTile::toggled, causes, [=, id = picture.id](bool on) {
            if (on)
                causes->setWidget(makeCauseList(theme, id, open, watch));
        });
    }
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): `tiles` owns the group.
    return makePanes(tiles, causes, 60, 40);
}

} // namespace dtlab
