#include "ui/text/highlighter.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextCursor>
#include <QTextDocument>

#include <array>

namespace dtlab {
namespace {

class CodeHighlighter : public QSyntaxHighlighter {
public:
    CodeHighlighter(QTextDocument* document, Theme theme)
        : QSyntaxHighlighter(document), theme_(std::move(theme))
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        static const QRegularExpression token(
            R"((//.*|#.*)|\b(const|constexpr|auto|return|for|if|double|int|template|class|struct|namespace|using|void|inline|while|else|continue|bool|float|let|var)\b|\b(\d[\d.]*)|\b([A-Z]\w+|[af](?=\()|dt(?:_prev)?\b))");
        const std::array colours{theme_.quiet, theme_.styleOf(CurveLook{3}).colour,
                                 theme_.styleOf(CurveLook{0}).colour, theme_.styleOf(CurveLook{1}).colour};
        for (const QRegularExpressionMatch& match : token.globalMatch(line))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colours[match.lastCapturedIndex() - 1]);
    }

private:
    Theme theme_;
};

} // namespace

void highlightCode(QTextDocument* document, const Theme& theme)
{
    (new CodeHighlighter(document, theme))->rehighlight(); // The document owns it.
}

void setCodeFont(QTextDocument& document, const QFont& font)
{
    static const QRegularExpression firstInk(R"(\S|$)");
    constexpr int deeper = 2; // Columns: half a level of the code's own indentation.
    document.setDefaultFont(font);
    const double column = QFontMetricsF(font).horizontalAdvance(' ');
    for (QTextBlock line = document.begin(); line.isValid(); line = line.next()) {
        QTextBlockFormat format;
        format.setLeftMargin(column * static_cast<double>(line.text().indexOf(firstInk) + deeper));
        format.setTextIndent(-format.leftMargin());
        QTextCursor(line).setBlockFormat(format);
    }
}

} // namespace dtlab
