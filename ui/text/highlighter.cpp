#include "ui/text/highlighter.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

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

} // namespace dtlab
