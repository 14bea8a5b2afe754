#include "ui/scene/panels/recipes.h"

#include "ui/scene/panels/check_row.h"
#include "ui/text/language.h"
#include "ui/text/pdf_pages.h"
#include "ui/widgets/parts.h"

#include <QAbstractTextDocumentLayout>
#include <QTextDocument>

namespace dtlab {
namespace {

QString recipeTable(const std::vector<Check>& checks)
{
    const auto html = [](const Message& words) { return worded(words).toHtmlEscaped(); };
    QString text =
        QString(
            "<h2>%1</h2><table width='100%' cellspacing='0' cellpadding='3'><tr bgcolor='#dfe5ee'>"
            "<th align='left' width='15%'></th><th align='left' width='24%'>%2</th><th align='left' width='17%'>%3</th>"
            "<th align='left' width='22%'>%4</th><th align='left' width='22%'>%5</th></tr>")
            .arg(say("A debug checklist for a physics engine"), say("Set up"), say("Log"), say("Expect"),
                 say("Cure"));
    bool shaded = false;
    for (const Check& check : checks) {
        text +=
            QString(
                "<tr bgcolor='%1'><td>☐ <b>%2</b></td><td>%3</td><td>%4</td><td><b>%5</b><br>%6</td><td>%7</td></tr>")
                .arg(shaded ? "#f2f4f8" : "#ffffff", html(check.title), html(check.setUp), html(check.log),
                     expectationOf(check).toHtmlEscaped(), html(check.reason), html(check.cure));
        shaded = !shaded;
    }
    return text + "</table>";
}

} // namespace

QWidget* makeRecipeCard(const Theme& theme, const Check& check, bool isOutside)
{
    QFrame* card = makeCard("tinted");
    QVBoxLayout* column = makeColumn(card, {11, 4, 11, 10}, 5);
    column->addWidget(
        makeHeading(theme, isOutside ? worded(check.title) : say("The same check in your own engine")));
    column->addWidget(makeTitledParagraph(theme, say("Set up"), worded(check.setUp)));
    column->addWidget(makeTitledParagraph(theme, say("Log"), worded(check.log)));
    column->addWidget(makeTitledParagraph(
        theme, say("Expect"),
        say("%1, %2. %3").arg(worded(check.quantity), expectationOf(check), worded(check.reason))));
    column->addWidget(makeTitledParagraph(theme, say("Cure"), worded(check.cure)));
    return card;
}

QByteArray recipeSheet(const std::vector<Check>& checks)
{
    PdfPages page(say("A debug checklist for a physics engine"), 1, 10);

    // The narrowest layout, and so the largest type, that fits on the page.
    QTextDocument document;
    QFont font = themes().front().font(14);
    font.setHintingPreference(QFont::PreferNoHinting);
    document.setDefaultFont(font);
    document.setUseDesignMetrics(true);
    document.setHtml(recipeTable(checks));
    int width = 800;
    for (document.setTextWidth(width); document.size().height() > page.room().height() * width;)
        document.setTextWidth(width += 10);

    page.painter().scale(1.0 / width, 1.0 / width);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, Qt::black);
    document.documentLayout()->draw(&page.painter(), context);
    return page.finish();
}

} // namespace dtlab
