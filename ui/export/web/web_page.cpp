#include "ui/export/web/web_page.h"

#include "lessons/files/user_files.h"
#include "lessons/model/sources.h"
#include "ui/export/web/web_figure.h"
#include "ui/export/web/web_text.h"
#include "ui/text/language.h"

namespace dtlab {
namespace {

QString webCard(const QString& heading, const QString& inside, bool isTinted)
{
    return QString("<div class=\"card%1\"><h4>%2</h4>\n%3</div>\n")
        .arg(isTinted ? " tinted" : "", heading.toHtmlEscaped(), inside);
}

} // namespace

bool isWebPagePath(const QString& path)
{
    return path.endsWith(".html", Qt::CaseInsensitive) || path.endsWith(".htm", Qt::CaseInsensitive);
}

WebPage::WebPage(QString title, Typesetter& typesetter)
    : title_(std::move(title)), kit_{themes().front(), &typesetter, true}
{
}

QString WebPage::prose(const std::string& markdown, const std::optional<Values>& values, bool isInline)
{
    MarkdownDocument document(kit_, 16);
    document.setText(markdown, values);
    return isInline ? inlineHtmlOf(document, stock_) : htmlOf(document, stock_);
}

void WebPage::startChapter(const std::string& heading, bool listed)
{
    endSection();
    const QString words = prose(markdownOfWords(heading), std::nullopt, true);
    const QString id = listed ? QString("part-%1").arg(contents_.size() + 1) : "start";
    contentsAt_ = contents_.isEmpty() ? body_.size() : contentsAt_;
    if (listed)
        contents_.append(QString("<li><a href=\"#%1\">%2</a>\n").arg(id, words));
    body_ += QString("<section class=\"chapter\" id=\"%1\"><h1>%2</h1>\n").arg(id, words);
    inSection_ = true;
}

void WebPage::startSection(const std::string& heading, const QString& place)
{
    endSection();
    body_ += QString("<section><small>%1</small><h2>%2</h2>\n")
                 .arg(place, prose(markdownOfWords(heading), std::nullopt, true));
    inSection_ = true;
}

void WebPage::endSection()
{
    body_ += QString("</details>\n").repeated(std::exchange(folds_, 0));
    if (std::exchange(inSection_, false))
        body_ += "</section>\n";
}

void WebPage::startFold(const QString& summary)
{
    body_ += "<details><summary>" + summary.toHtmlEscaped() + "</summary>\n";
    ++folds_;
}

void WebPage::addParts(const std::vector<SlidePart>& parts)
{
    using enum SlidePart::Kind;
    for (auto part = parts.begin(); part != parts.end();) {
        const auto end = std::find_if(part + 1, parts.end(), [](const SlidePart& next) {
            return next.kind != Choice && next.kind != Answer && next.kind != Goal;
        });
        if (part->kind == Question) {
            addQuestion({part, end});
        } else {
            QString html;
            for (const SlidePart& one : std::span(part, end))
                html += prose((one.kind == Goal ? "○\u2002" : "") + one.markdown, one.values);
            body_ += part->kind == Task ? webCard(cardHeading(Block::Kind::Task), html, true) : html;
        }
        part = end;
    }
}

void WebPage::addQuestion(std::span<const SlidePart> parts)
{
    const bool isJudged = std::ranges::count(parts, SlidePart::Mark::Right, &SlidePart::mark) > 0;
    QString asked;
    QString answer;
    for (const SlidePart& part : parts) {
        const bool isRight = part.mark == SlidePart::Mark::Right;
        if (part.kind != SlidePart::Kind::Choice) {
            (part.kind == SlidePart::Kind::Answer ? answer : asked) += prose(part.markdown, part.values);
            continue;
        }
        const QString words = prose(part.markdown, part.values, true);
        asked += QString("<button class=\"choice%1\">%2</button>\n").arg(isRight ? " right" : "", words);
        if (isJudged && !isRight)
            asked += "<div class=\"reason\">" + prose(part.reason, part.values) + "</div>\n";
        if (isRight)
            answer += "<p><b class=\"tick\">✓</b> " + words + "</p>\n";
    }
    body_ += webCard(cardHeading(Block::Kind::Question), asked, true);
    if (answer.isEmpty())
        return;
    startFold(say("Show the answer"));
    body_ += "<div class=\"answer\">" + answer + "</div>\n";
}

void WebPage::addPassage(const Passage& passage)
{
    if (passage.kind == Block::Kind::Source) {
        const SourceExcerpt source = sourceNamed(passage.markdown).value();
        body_ += webCard(source.caption(), "<pre>" + source.shown.toHtmlEscaped() + "</pre>", false);
        return;
    }
    const QString html = prose(passage.markdown, passage.values);
    const bool isTinted = passage.kind == Block::Kind::Question || passage.kind == Block::Kind::Task;
    body_ += passage.kind == Block::Kind::Text ? html : webCard(cardHeading(passage.kind), html, isTinted);
}

void WebPage::addPicture(const QImage& picture, const QString& description)
{
    // A drawing is smaller and sharper as a PNG, and a photograph much smaller as a JPEG.
    const QString png = dataUrlOf(picture, "png");
    const QString jpeg = picture.hasAlphaChannel() ? png : dataUrlOf(picture, "jpeg", 85);
    body_ += QString("<img alt=\"%1\" src=\"%2\">\n")
                 .arg(description.toHtmlEscaped(), png.size() < 2 * jpeg.size() ? png : jpeg);
}

Result<void> WebPage::addFigure(const Figure& figure, const Progress& progress)
{
    if (figure.charts.empty())
        return {};
    return playingFigure(figure, stock_, *kit_.typesetter, progress).map([this](const QString& html) {
        body_ += html;
    });
}

void WebPage::addCaption(const std::string& words)
{
    if (!words.empty())
        body_ += "<p class=\"caption\">" + prose(markdownOfWords(words), std::nullopt, true) + "</p>\n";
}

Result<QByteArray> WebPage::finish()
{
    endSection();
    if (contents_.size() > 1)
        body_.insert(contentsAt_, QString("<nav id=\"contents\"><h2>%1</h2><ul>\n%2</ul></nav>\n")
                                      .arg(say("Contents").toHtmlEscaped(), contents_.join(QString())));
    const QHash<QString, QString> fillings{{"LANGUAGE", QString::fromUtf8(currentLanguage().code)},
                                           {"TITLE", title_.toHtmlEscaped()},
                                           {"PLAY", say("Play").toHtmlEscaped()},
                                           {"TIME", say("Time").toHtmlEscaped()},
                                           {"STYLES", stock_.css()},
                                           {"OUTLINES", stock_.definitions()},
                                           {"BODY", body_}};
    return readTextFile(":/resources/handout.html").map([&](const std::string& frame) {
        // The blanks stand between @@. They are filled in one pass, so that no user's words are taken for
        // one.
        QString page;
        for (bool isBlank = true; const QString& piece : QString::fromStdString(frame).split("@@"))
            page += (isBlank = !isBlank) ? fillings.value(piece) : piece;
        return page.toUtf8();
    });
}

} // namespace dtlab
