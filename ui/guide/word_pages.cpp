#include "ui/guide/word_pages.h"

#include "lessons/guide/search.h"
#include "ui/text/language.h"
#include "ui/widgets/link_card.h"
#include "ui/widgets/parts.h"

#include <QCollator>
#include <QLabel>
#include <QScrollArea>

#include <algorithm>

namespace dtlab {
namespace {

QWidget* makeTermCard(const Theme& theme, const GlossaryTerm& term, const OpenLesson& open)
{
    // A reader of another language will meet the English word in code and in papers.
    const QString english = QString::fromStdString(term.name.text());
    const QString name = worded(term.name) == english ? english : worded(term.name) + "\u2002" + english;
    auto* card = new LinkCard(theme, name, {});
    card->setAccessibleDescription(worded(term.meaning));
    card->column().addWidget(makeParagraph(worded(term.meaning), theme.font(13)));
    card->column().addStretch();
    if (const std::optional<int> lesson = placeInCourse(term.lesson)) {
        card->column().addWidget(makeParagraph("→ " + numberedTitle(*lesson), theme.font(12), "quiet"));
        QObject::connect(card, &LinkCard::clicked, card, [open, place = *lesson] { open(place, 0); });
    }
    return card;
}

} // namespace

QWidget* makeGlossaryPage(const Theme& theme, const OpenLesson& open)
{
    QCollator alphabet(QLocale(QString::fromUtf8(currentLanguage().locale)));
    alphabet.setCaseSensitivity(Qt::CaseInsensitive);
    std::vector<GlossaryTerm> terms = glossary();
    std::ranges::sort(terms, alphabet, [](const GlossaryTerm& term) { return worded(term.name); });
    std::vector<QWidget*> cards(terms.size());
    std::ranges::transform(terms, cards.begin(),
                           [&](const GlossaryTerm& term) { return makeTermCard(theme, term, open); });

    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page, {20, 14, 20, 16}, 0);
    column->addLayout(makeCardGrid(cards, 3));
    column->addStretch();
    return makePage(page);
}

QWidget* makeSearchPage(const Theme& theme, const QString& query, const OpenLesson& open)
{
    constexpr std::size_t mostTerms = 3;
    constexpr std::size_t mostSteps = 30;
    const Finds finds = searchCourse(query, currentLanguage());
    std::vector<QWidget*> terms;
    for (const GlossaryTerm* term : std::span(finds.terms).first(std::min(mostTerms, finds.terms.size())))
        terms.push_back(makeTermCard(theme, *term, open));
    std::vector<QWidget*> steps;
    for (const Finds::Step& found : std::span(finds.steps).first(std::min(mostSteps, finds.steps.size()))) {
        const std::string& heading = shippedLesson(found.lesson).page(found.step, currentLanguage()).heading;
        auto* card = new LinkCard(
            theme, numberedTitle(found.lesson) + "  ›  " + QString::fromStdString(heading), found.excerpt);
        QObject::connect(card, &LinkCard::clicked, card, [open, found] { open(found.lesson, found.step); });
        steps.push_back(card);
    }

    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page, {20, 14, 20, 16}, 10);
    column->addLayout(makeCardGrid(terms, mostTerms));
    QLabel* tally = makeHeading(theme, steps.empty() ? say("No step mentions “%1”.").arg(query.left(60))
                                                     : say("Steps found: %1").arg(finds.steps.size()));
    tally->setAccessibleName(tally->text());
    column->addWidget(tally);
    column->addLayout(makeCardGrid(steps, 2));
    column->addStretch(1);
    return makePage(page);
}

} // namespace dtlab
