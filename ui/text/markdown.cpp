#include "ui/text/markdown.h"

#include "core/language/tex.h"
#include "lessons/model/prose.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"
#include "ui/text/numbers.h"
#include "ui/text/paint_document.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextList>
#include <QTextTable>

#include <algorithm>
#include <ranges>

namespace dtlab {
namespace {

/// A private character that stands for the next Insert while Qt parses the Markdown around it.
constexpr QChar placeholder(0xE000);

template <class Format>
QString blanksFilled(std::string text, const std::optional<Values>& values, const Format& format)
{
    if (!values)
        return QString::fromStdString(text);
    const std::vector<Blank> blanks = blanksIn(text);
    for (const Blank& blank : blanks | std::views::reverse) {
        const auto value = values->find(blank.name);
        text.replace(blank.start, blank.length,
                     value == values->end() ? "…" : format(value->second, blank.digits));
    }
    return QString::fromStdString(text);
}

/// Matches a line break between two characters of a script that is written without spaces.
QRegularExpression unspacedBreakPattern()
{
    QString characters;
    for (const Language& language : languages())
        characters += QString::fromUtf8(language.unspaced);
    return QRegularExpression(QString(R"((?<=[%1])\n(?=[%1]))").arg(characters));
}

/// Qt counts every list from 1, even one that goes on after a formula or a pause. Unseen items make up the
/// difference.
void startListAt(QTextCursor& item, int number)
{
    if (!item.currentList() || item.currentList()->item(0) != item.block())
        return;
    for (int unseen = 1; unseen < number; ++unseen) {
        item.insertBlock();
        item.block().previous().setVisible(false);
    }
}

} // namespace

QString cardHeading(Block::Kind kind)
{
    switch (kind) {
    case Block::Kind::Question: return say("Question");
    case Block::Kind::Task: return say("Your task");
    case Block::Kind::Remember: return say("Remember");
    case Block::Kind::Line: return say("Derivation");
    case Block::Kind::Reading: return say("Further reading");
    case Block::Kind::Text:
    case Block::Kind::Source:
    case Block::Kind::Choice:
    case Block::Kind::Goal:
    case Block::Kind::Hint:
    case Block::Kind::Solved: break; // These have no card of their own.
    }
    return {};
}

std::string markdownOfWords(const std::string& words)
{
    const auto escaped = [](QString plain) {
        return plain.replace("\\$", "$")
            .replace(QRegularExpression(R"(([\\`*_\[\]<>#+\-.!|~&$):]))"), R"(\\1)");
    };
    const QString text = QString::fromStdString(words).simplified();
    QString markdown;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& formula : formulaInWords().globalMatch(text)) {
        markdown += escaped(text.mid(copied, formula.capturedStart() - copied)) + formula.captured();
        copied = formula.capturedEnd();
    }
    return (markdown + escaped(text.mid(copied))).toStdString();
}

MarkdownDocument::MarkdownDocument(Kit kit, double fontSize) : kit_(std::move(kit))
{
    setDefaultFont(kit_.theme.font(fontSize));
    setDocumentMargin(0);
    setIndentWidth(kit_.theme.px(22));
    setUndoRedoEnabled(false);
    documentLayout()->registerHandler(formulaObject, this);
}

void MarkdownDocument::setText(const std::string& markdown, const std::optional<Values>& values)
{
    pending_ = false;
    // Nothing is laid out until the edit ends.
    QTextCursor edit(this);
    edit.beginEditBlock();
    setMarkdown(withPlaceholders(markdown, values), {MarkdownDialectGitHub, MarkdownNoHTML});
    removeImages();
    styleBlocks();
    fillPlaceholders();
    makeHeadroom();
    edit.endEditBlock();
    styleTables(); // Qt lists them only once the edit has ended.
}

void MarkdownDocument::prepare(const std::string& markdown)
{
    withPlaceholders(markdown, Values());
    for (const Insert& insert : inserts_)
        if ((insert.kind == Insert::Kind::Formula || insert.kind == Insert::Kind::Display) &&
            !insert.text.contains(u'…'))
            kit_.typesetter->prepare(insert.text, insert.kind == Insert::Kind::Display
                                                      ? Typesetter::Style::Display
                                                      : Typesetter::Style::Inline);
}

/// Qt's parser would mangle TeX, misread **bold：** with no space after it, and put a space
/// wherever a line is broken, even in a script that has none.
QString MarkdownDocument::withPlaceholders(const std::string& markdown, const std::optional<Values>& values)
{
    static const QRegularExpression special(
        R"(`[^`]*`|\\\$|\$\$(?<display>.+?)\$\$|\$(?<formula>[^$\n]+)\$|(?<number>\{\{\w+(?::\d)?\}\})|(?<bold>\*\*)|(?<comment><!--.*?-->))"
        R"(|^ *(?<item>[2-9]|[1-9]\d)[.)] +\K(?=\S))",
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::MultilineOption);
    static const std::vector<std::pair<QString, Insert::Kind>> groups{{"display", Insert::Kind::Display},
                                                                      {"formula", Insert::Kind::Formula},
                                                                      {"number", Insert::Kind::Number},
                                                                      {"bold", Insert::Kind::BoldEdge},
                                                                      {"item", Insert::Kind::ItemNumber}};
    static const QRegularExpression unspacedBreak = unspacedBreakPattern();
    // A line never breaks between a number and its unit, nor inside the unit.
    static const QRegularExpression beforeUnit(
        R"((?<=\}\}|\d) (?=(?:[mck]?m|m?s|k?g|J|N|Hz|rad)(?![\w’]| *=)))");
    static const QRegularExpression insideUnit(R"((?<=\x{A0}m|\x{A0}[mc]m|\x{A0}N|\x{A0}rad)/)");
    const QString text = QString::fromStdString(markdown)
                             .remove(placeholder)
                             .remove(unspacedBreak)
                             .replace(beforeUnit, "\u00A0")
                             .replace(insideUnit, "\u2060/\u2060");
    // Nor after the dash that stands for an unknown number.
    const auto inText = [](double value, int digits) {
        return readable(value, digits).toStdString() + (std::isnan(value) ? "\u2060" : "");
    };

    inserts_.clear();
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : special.globalMatch(text)) {
        if (match.hasCaptured("comment")) {
            result += text.mid(copied, match.capturedStart() - copied);
            copied = match.capturedEnd();
        }
        const auto group =
            std::ranges::find_if(groups, [&](const auto& each) { return match.hasCaptured(each.first); });
        if (group == groups.end() || (group->second == Insert::Kind::Number && !values))
            continue; // Code, a comment, or an escaped dollar.
        const Insert::Kind kind = group->second;
        const bool isTex = kind == Insert::Kind::Display || kind == Insert::Kind::Formula;
        const std::string content = match.captured(group->first).toStdString();
        inserts_.push_back({kind, isTex ? blanksFilled(content, values, numberToTex)
                                        : blanksFilled(content, values, inText)});
        // A display on a line of its own is a paragraph, or its height would spread the lines around it.
        const bool standsAlone = kind == Insert::Kind::Display && match.capturedStart() > 0 &&
                                 text[match.capturedStart() - 1] == '\n';
        result += text.mid(copied, match.capturedStart() - copied) +
                  (standsAlone ? '\n' + QString(placeholder) + '\n' : QString(placeholder));
        copied = match.capturedEnd();
        // A line never starts with the comma after a formula. Qt may break after any object, so a mark that
        // TeX has goes inside.
        if (kind == Insert::Kind::Formula && copied < text.size() && QString(".,").contains(text[copied]))
            inserts_.back().text += text[copied++];
        else if (kind == Insert::Kind::Formula && copied < text.size() && text[copied].isPunct() &&
                 text[copied] != '*')
            result += u'\u2060';
    }
    return result + text.mid(copied);
}

/// Where loadResource() gives nothing, Qt would open the file itself, on whatever disk or share it names.
void MarkdownDocument::removeImages()
{
    const QChar object(QChar::ObjectReplacementCharacter);
    hadPicture_ = !find(object).isNull();
    for (QTextCursor image = find(object); !image.isNull(); image = find(object, image))
        image.removeSelectedText();
}

void MarkdownDocument::styleBlocks()
{
    const double em = defaultFont().pixelSize();
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        format.setLineHeight(0.24 * em, QTextBlockFormat::LineDistanceHeight);
        const bool continuesCode = format.hasProperty(QTextFormat::BlockCodeLanguage) &&
                                   block.previous().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(block == begin() || continuesCode ? 0 : block.textList() ? 0.3 * em : 0.55 * em);
        format.setBottomMargin(0);
        QTextCursor(block).setBlockFormat(format);

        for (const QTextLayout::FormatRange& run : block.textFormats()) {
            if (!run.format.fontFixedPitch() && !run.format.hasProperty(QTextFormat::FontFamilies))
                continue;
            QTextCursor code(block);
            code.setPosition(block.position() + run.start);
            code.setPosition(code.position() + run.length, QTextCursor::KeepAnchor);
            QTextCharFormat face;
            face.setFont(kit_.theme.codeFont(0.92 * em / kit_.theme.zoom));
            code.setCharFormat(face);
        }
    }
}

/// As in a book: a rule under each row, and none between columns.
void MarkdownDocument::styleTables()
{
    const double em = defaultFont().pixelSize();
    for (QTextFrame* frame : rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table)
            continue;
        QTextCursor edit(this);
        edit.beginEditBlock();
        QTextTableFormat format = table->format();
        format.setBorder(0);
        format.setBorderCollapse(true);
        format.setCellSpacing(0);
        format.setTopMargin(0.5 * em);
        table->setFormat(format);
        for (int index = 0; index < table->rows() * table->columns(); ++index) {
            QTextTableCell cell = table->cellAt(index / table->columns(), index % table->columns());
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setPadding(0.25 * em);
            look.setRightPadding(em);
            look.setBottomBorder(1);
            look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBottomBorderBrush(cell.row() == 0 ? kit_.theme.ink : kit_.theme.line);
            cell.setFormat(look);
        }
        edit.endEditBlock();
    }
}

void MarkdownDocument::fillPlaceholders()
{
    QTextCursor cursor(this);
    int boldFrom = -1;
    for (const Insert& insert : inserts_) {
        cursor = find(placeholder, cursor);
        if (cursor.isNull())
            return;
        QTextCharFormat format = cursor.charFormat();
        if (insert.kind == Insert::Kind::Number) {
            format.setForeground(kit_.theme.accent); // Measured, not typed.
            format.setFontWeight(QFont::DemiBold);
            cursor.insertText(insert.text, format);
        } else if (insert.kind == Insert::Kind::ItemNumber) {
            cursor.removeSelectedText();
            startListAt(cursor, insert.text.toInt());
        } else if (insert.kind != Insert::Kind::BoldEdge) {
            format.setObjectType(formulaObject);
            format.setProperty(texProperty, insert.text);
            format.setProperty(displayProperty, insert.kind == Insert::Kind::Display);
            format.setVerticalAlignment(QTextCharFormat::AlignMiddle);
            cursor.insertText(QChar(QChar::ObjectReplacementCharacter), format);
            // Alone in a cell or an item, it still needs the height and the baseline of a line of text.
            if (insert.kind == Insert::Kind::Formula && cursor.block().text().size() == 1)
                cursor.insertText("\u200A", {});
        } else {
            cursor.removeSelectedText();
            if (boldFrom >= 0) {
                QTextCursor span = cursor;
                span.setPosition(boldFrom, QTextCursor::KeepAnchor);
                QTextCharFormat bold;
                bold.setFontWeight(QFont::Bold);
                span.mergeCharFormat(bold);
            }
            boldFrom = boldFrom < 0 ? cursor.position() : -1;
        }
    }
}

std::vector<Message> MarkdownDocument::mistakes()
{
    std::vector<Message> all;
    for (const Formula& formula : formulas())
        if (!formula.typeset->error.isEmpty())
            all.push_back(texMistake(formula.tex, *formula.typeset));
    if (hadPicture_)
        all.push_back(phrase("A picture inside the text is not shown. Make it the slide’s picture."));
    return all;
}

void MarkdownDocument::paint(QPainter& painter, QPointF corner, const QColor& ink) const
{
    paintDocument(painter, *this, corner, ink);
}

} // namespace dtlab
