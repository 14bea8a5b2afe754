#pragma once

#include "core/base/result.h"
#include "core/charts/hue.h"

#include <QColor>
#include <QFont>
#include <QList>

namespace dtlab {

enum class Marker { Circle, Square, Peak, Diamond, Wedge, Cross };

/// How one method is drawn. The dash and the marker tell it apart without colour.
struct SeriesStyle {
    QColor colour;
    QList<qreal> dashes; ///< In pixels, on and off; empty for a solid line.
    Marker marker = Marker::Circle;
};

struct Theme {
    std::string id;
    bool dark = false;
    double zoom = 1; ///< Of type and lines.
    QColor page;
    QColor panel;
    QColor tint;
    QColor ink;
    QColor quiet;
    QColor faint;
    QColor line;
    QColor grid;
    QColor exact;
    QColor accent;
    QColor good;
    QColor bad;
    bool grey = false;                ///< Methods differ only in dashes, markers and shade.
    std::vector<CurveLook> greyLooks; ///< Those of one grey figure, which must all differ in their dashes.
    bool serif = false;  ///< As in a journal: TeX's typeface, fine lines, and a frame in place of the grid.
    double detail = 1;   ///< How many times it may be enlarged before its curves show corners.
    bool forPdf = false; ///< Each character is drawn by its own glyph, so that it can be copied.

    int px(double size) const { return qRound(size * zoom); }
    QFont font(double size, QFont::Weight weight = QFont::Normal) const;
    QFont codeFont(double size) const;
    SeriesStyle styleOf(const std::optional<CurveLook>& look) const;
    QColor colourOf(Hue hue) const { return styleOf(lookOf(hue)).colour; }
};

/// Light, dark and projector.
std::vector<Theme> themes();
Result<Theme> themeNamed(const std::string& id);

/// `looks` are those that will be drawn together.
Theme inGrey(Theme theme, std::vector<CurveLook> looks = {});
Theme inSerif(Theme theme);
Theme magnified(Theme theme, double factor);

QString styleSheetOf(const Theme& theme);
/// Restyles the whole application.
void applyTheme(const Theme& theme);

QColor mixed(const QColor& from, const QColor& to, double share);
QColor faded(QColor colour, double opacity);

} // namespace dtlab
