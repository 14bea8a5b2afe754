#include "ui/export/web/web_text.h"

#include <QTextBlock>
#include <QTextList>
#include <QTextTable>
#include <QUrl>

namespace dtlab {
namespace {

class HtmlWriter {
public:
    HtmlWriter(MarkdownDocument& document, SvgStock& stock) : document_(document), stock_(stock) {}

    QString frame(const QTextFrame::iterator& start)
    {
        QString html;
        for (QTextFrame::iterator part = start; !part.atEnd(); ++part) {
            if (const auto* table = qobject_cast<QTextTable*>(part.currentFrame()))
                html += closeLists(0) + tableOf(*table);
            else if (part.currentBlock().isValid() && part.currentBlock().isVisible())
                html += blockOf(part.currentBlock());
        }
        return html.append(closeLists(0)).replace("</pre><pre>", "\n");
    }

    QString wordsOf(const QTextBlock& block)
    {
        QString html;
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            const QTextCharFormat format = run.fragment().charFormat();
            const std::optional<MarkdownDocument::Formula> formula = document_.formulaAt(format);
            html += formula ? formulaOf(*formula).repeated(run.fragment().length())
                            : styled(run.fragment().text().toHtmlEscaped(), format);
        }
        return html;
    }

private:
    QString blockOf(const QTextBlock& block)
    {
        const QTextBlockFormat format = block.blockFormat();
        if (const QTextList* list = block.textList()) {
            const int depth = std::max(1, list->format().indent());
            const bool isAnother = depth <= lists_.size() && lists_[depth - 1] != list;
            QString html = closeLists(isAnother ? depth - 1 : depth);
            for (; lists_.size() < depth; lists_.append(list))
                html += tagOf(*list) == "ul" ? "<ul>"
                                             : QString(R"(<ol start="%1">)").arg(list->itemNumber(block) + 1);
            return html + "<li>" + wordsOf(block);
        }
        const QString closed = closeLists(0);
        if (format.hasProperty(QTextFormat::BlockCodeLanguage))
            return closed + "<pre>" + block.text().toHtmlEscaped() + "</pre>";
        const QString tag = format.headingLevel() > 0                          ? "h3"
                            : format.hasProperty(QTextFormat::BlockQuoteLevel) ? "blockquote"
                                                                               : "p";
        return closed +
               (block.text().isEmpty() ? QString() : QString("<%1>%2</%1>\n").arg(tag, wordsOf(block)));
    }

    static QString tagOf(const QTextList& list)
    {
        return list.format().style() == QTextListFormat::ListDecimal ? "ol" : "ul";
    }

    QString closeLists(int depth)
    {
        QString html;
        while (lists_.size() > depth)
            html += "</" + tagOf(*lists_.takeLast()) + ">\n";
        return html;
    }

    QString tableOf(const QTextTable& table)
    {
        QString html = "<div class=\"wide\"><table>";
        for (int row = 0; row < table.rows(); ++row) {
            html += "<tr>";
            for (int column = 0; column < table.columns(); ++column)
                html += (row == 0 ? "<th>" : "<td>") +
                        wordsOf(table.cellAt(row, column).firstCursorPosition().block());
        }
        return html + "</table></div>\n";
    }

    static QString styled(QString html, const QTextCharFormat& format)
    {
        const auto wrap = [&](bool applies, const char* tag) {
            html = applies ? QString("<%1>%2</%1>").arg(tag, html) : html;
        };
        wrap(format.hasProperty(QTextFormat::FontFamilies), "code");
        wrap(format.fontItalic(), "i");
        wrap(format.fontStrikeOut(), "s");
        wrap(format.fontWeight() == QFont::DemiBold, "output"); // A measurement.
        wrap(format.fontWeight() >= QFont::Bold, "b");
        // Any other kind of address could run a script.
        if (const QUrl link(format.anchorHref()); link.scheme() == "https" || link.scheme() == "http")
            return QString(R"(<a href="%1">%2</a>)")
                .arg(link.toString(QUrl::FullyEncoded).toHtmlEscaped(), html);
        return html;
    }

    QString formulaOf(const MarkdownDocument::Formula& formula)
    {
        if (!formula.typeset || !formula.typeset->error.isEmpty())
            return "<code>" + formula.tex.toHtmlEscaped() + "</code>";
        const QRectF& box = formula.typeset->box;
        const auto ems = [](double thousandths) {
            return QString::number(texZoom * thousandths / 1000, 'f', 2) + "em";
        };
        QString svg =
            QString(
                R"(<svg class="tex" role="img" aria-label="%1" viewBox="%2" style="width:%3;vertical-align:%4">)")
                .arg(formula.tex.simplified().toHtmlEscaped(),
                     QString("%1 %2 %3 %4").arg(box.x()).arg(box.y()).arg(box.width()).arg(box.height()),
                     // On a narrow screen a long formula shrinks, and past some point scrolls.
                     formula.isDisplay
                         ? QString("clamp(%1,100%,%2)").arg(ems(0.62 * box.width()), ems(box.width()))
                         : ems(box.width()),
                     ems(-box.bottom()));
        for (const auto& [outline, hue] : formula.typeset->shapes)
            svg += stock_.useOf(outline, hue == Hue::Plain
                                             ? QString()
                                             : " color=\"" + themes().front().colourOf(hue).name() + '"');
        return formula.isDisplay ? "<span class=\"display\">" + svg + "</svg></span>" : svg + "</svg>";
    }

    MarkdownDocument& document_;
    SvgStock& stock_;
    QList<const QTextList*> lists_; ///< Those that are open, the outermost first.
};

} // namespace

QString htmlOf(MarkdownDocument& document, SvgStock& stock)
{
    return HtmlWriter(document, stock).frame(document.rootFrame()->begin());
}

QString inlineHtmlOf(MarkdownDocument& document, SvgStock& stock)
{
    return HtmlWriter(document, stock).wordsOf(document.begin());
}

} // namespace dtlab
