#pragma once

#include "ui/text/typesetter.h"

#include <QFont>
#include <QRegularExpression>

namespace dtlab {

/// Matches a formula with its dollars, and captures the TeX between them.
const QRegularExpression& formulaInWords();

/// For where no formula can be drawn, as in a list: without the dollars, and with Greek letters for their
/// names.
QString withoutTex(const QString& words);

/// One line of a figure's words, in which $...$ is TeX. As in Pandoc, the dollars must hug the formula and
/// no digit may follow, so "$5 and $6" stays text. So does whatever TeX cannot read.
class Lettering {
public:
    /// Without a typesetter, all of it is text.
    Lettering(QString text, const QFont& font, Typesetter* typesetter);

    bool hasFormula() const;
    /// Why something between dollars stayed text; empty if nothing did.
    const Message& mistake() const { return mistake_; }
    double width() const;
    /// Where it is too long it shrinks. Plain text that would shrink much loses its end instead.
    void paint(QPainter& painter, const QRectF& room, Qt::Alignment across, const QColor& colour) const;

private:
    struct Piece {
        QString text;
        std::shared_ptr<const Typeset> formula;
    };

    double widthOf(const Piece& piece) const;
    double formulaSize() const;
    bool isSerif() const { return font_.styleHint() == QFont::Serif; }

    QFont font_;
    std::vector<Piece> pieces_;
    Message mistake_;
};

} // namespace dtlab
