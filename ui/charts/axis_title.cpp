#include "ui/charts/axis_title.h"

#include "ui/text/language.h"
#include "ui/text/lettering.h"

#include <QPainter>

#include <array>

namespace dtlab {
namespace {

/// A symbol or a unit as the charts spell them, such as |E − E₀| or √(a³/GM), as a formula between dollars.
/// What holds signs that TeX would read as commands stays text.
QString asFormula(const std::string& plain, bool isUnit)
{
    QString tex = QString::fromStdString(plain);
    if (tex.isEmpty() || tex.contains(QRegularExpression(R"([\\{}$&#%^_~°])")))
        return tex;
    // A word is upright, and so is a unit, unless it is made of quantities, as √(a³/GM) is.
    tex.replace(QRegularExpression(isUnit ? R"((\b(?:[kcm]?[msgJNWVAK]|[A-Z]?[a-z]{2,}|Hz|Pa|AU)\b))"
                                          : "([A-Za-z]{3,})"),
                R"(\mathrm{\1})");
    tex.replace(QRegularExpression(R"(√\(([^()]*)\))"), R"(\sqrt{\1})");
    for (const auto& [small, sign] : {std::pair(QString("₀₁₂₃₄₅₆₇₈₉₋"), '_'), {"⁰¹²³⁴⁵⁶⁷⁸⁹⁻", '^'}}) {
        tex.replace(QRegularExpression("([" + small + "]+)"), sign + QString(R"({\1})"));
        for (int i = 0; i < small.size(); ++i)
            tex.replace(small[i], QString("0123456789-")[i]);
    }
    return '$' +
           tex.replace("·", R"({\cdot})").replace("′", "'").replace("″", "''").replace("‴", "'''").trimmed() +
           '$';
}

/// In the serif style, symbols are set by TeX like those that a user types.
QString titleWithTex(const Axis& axis, double room, const QFont& font, Typesetter* typesetter)
{
    const QString symbols =
        (asFormula(axis.symbol, false) + (axis.unit.empty() ? "" : " (" + asFormula(axis.unit, true) + ')'))
            .trimmed();
    const QString whole = (worded(axis.name) + ' ' + symbols).trimmed();
    return axis.symbol.empty() || Lettering(whole, font, typesetter).width() <= room ? whole : symbols;
}

} // namespace

void paintAxisTitle(QPainter& painter, const Axis& axis, double room, const Theme& theme,
                    Typesetter* typesetter)
{
    const QFont upright = theme.font(13);
    if (axis.title || (theme.serif && typesetter)) {
        Lettering(axis.title ? worded(*axis.title) : titleWithTex(axis, room, upright, typesetter), upright,
                  typesetter)
            .paint(painter, {-room / 2, -15 * theme.zoom, room, 20 * theme.zoom}, Qt::AlignHCenter,
                   theme.ink);
        return;
    }
    QFont italic = upright;
    italic.setItalic(axis.symbol.find(' ') == std::string::npos);
    const QString unit = axis.unit.empty() ? "" : " (" + QString::fromStdString(axis.unit) + ")";
    std::array<std::pair<QString, QFont>, 3> parts{
        {{worded(axis.name), upright}, {QString::fromStdString(axis.symbol), italic}, {unit, upright}}};
    if (!parts[0].first.isEmpty() && !axis.symbol.empty())
        parts[0].first += ' ';

    const auto widthOf = [](const std::pair<QString, QFont>& part) {
        return QFontMetricsF(part.second).horizontalAdvance(part.first);
    };
    const auto width = [&] { return widthOf(parts[0]) + widthOf(parts[1]) + widthOf(parts[2]); };
    if (width() > room && !axis.symbol.empty())
        parts[0].first.clear();
    auto& longest = parts[axis.symbol.empty() ? 0 : 1];
    longest.first =
        QFontMetricsF(longest.second).elidedText(longest.first, Qt::ElideRight, room - widthOf(parts[2]));

    painter.setPen(theme.ink);
    double x = -width() / 2;
    for (const auto& part : parts) {
        painter.setFont(part.second);
        // SVG viewers drop spaces at the ends of a text, so place the words without them.
        const double indent = part.first.startsWith(' ') ? widthOf({" ", part.second}) : 0;
        painter.drawText(QPointF(x + indent, 0), part.first.trimmed());
        x += widthOf(part);
    }
}

} // namespace dtlab
