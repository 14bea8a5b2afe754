#include "ui/text/lettering.h"

#include "core/language/characters.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QRegularExpression>

#include <algorithm>

namespace dtlab {

const QRegularExpression& formulaInWords()
{
    static const QRegularExpression dollars(R"((?<!\\)\$(?=\S)([^$]+)(?<=\S)\$(?!\d))");
    return dollars;
}

QString withoutTex(const QString& words)
{
    QString plain = words;
    for (const QRegularExpressionMatch& formula : formulaInWords().globalMatch(words)) {
        QString tex = formula.captured(1);
        for (const QRegularExpressionMatch& command :
             QRegularExpression(R"(\\([A-Za-z]+) ?)").globalMatch(formula.captured(1)))
            if (const char32_t letter = greekLetter(command.captured(1).toStdString()))
                tex.replace(command.captured(), QString::fromUcs4(&letter, 1));
        plain.replace(formula.captured(),
                      tex.remove(QRegularExpression(R"(\\[,;!]?)")).replace('{', '(').replace('}', ')'));
    }
    return plain;
}

Lettering::Lettering(QString text, const QFont& font, Typesetter* typesetter) : font_(font)
{
    // Default titles and curve names hold plain text such as "Δt = 0.1". In serif, that Δt is set as TeX.
    if (isSerif() && typesetter && !text.contains('$'))
        text.replace(QRegularExpression(R"(Δt(?= = \d))"), R"($\Delta t$)");
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : formulaInWords().globalMatch(text)) {
        if (!typesetter)
            break;
        const auto formula = typesetter->waitFor(match.captured(1), Typesetter::Style::Inline);
        if (!formula->error.isEmpty()) {
            mistake_ = texMistake(match.captured(1), *formula);
            continue;
        }
        pieces_.push_back({text.mid(copied, match.capturedStart() - copied)});
        pieces_.push_back({{}, formula});
        copied = match.capturedEnd();
    }
    pieces_.push_back({text.mid(copied)});
}

bool Lettering::hasFormula() const
{
    return pieces_.size() > 1;
}

double Lettering::formulaSize() const
{
    return (isSerif() ? 1 : texZoom) * font_.pixelSize();
}

double Lettering::widthOf(const Piece& piece) const
{
    return piece.formula ? piece.formula->size(formulaSize()).width()
                         : QFontMetricsF(font_).horizontalAdvance(piece.text);
}

double Lettering::width() const
{
    double sum = 0;
    for (const Piece& piece : pieces_)
        sum += widthOf(piece);
    return sum;
}

void Lettering::paint(QPainter& painter, const QRectF& room, Qt::Alignment across, const QColor& colour) const
{
    const QFontMetricsF metrics(font_);
    painter.setFont(font_);
    painter.setPen(colour);
    if (constexpr double mostShrunk = 1.3;
        !hasFormula() && (width() <= room.width() + 1 || width() > mostShrunk * room.width())) {
        painter.drawText(room,
                         static_cast<int>(across) | Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                         metrics.elidedText(pieces_[0].text, Qt::ElideRight, room.width() + 1));
        return;
    }
    const double shrink = std::min(1.0, room.width() / width());
    painter.save();
    painter.translate(across.testFlag(Qt::AlignHCenter) ? room.center().x() - shrink * width() / 2
                                                        : room.left(),
                      room.center().y());
    painter.scale(shrink, shrink);
    QPointF at(0, (metrics.ascent() - metrics.descent()) / 2);
    for (const Piece& piece : pieces_) {
        // SVG viewers drop spaces at the ends of a text, so place the words without them.
        if (piece.formula)
            piece.formula->paint(painter, at, formulaSize(), colour, nullptr,
                                 isSerif() ? Typeset::Weight::Print : Typeset::Weight::Screen);
        else
            painter.drawText(at + QPointF(piece.text.startsWith(' ') ? metrics.horizontalAdvance(' ') : 0, 0),
                             piece.text.trimmed());
        at.rx() += widthOf(piece);
    }
    painter.restore();
}

} // namespace dtlab
