#pragma once

#include "ui/style/theme.h"

#include <QPainterPath>
#include <QString>

#include <vector>

class QPainter;

namespace dtlab {

/// TeX's letters are smaller than the text face's at the same size.
inline constexpr double texZoom = 1.13;

/// A formula as outlines, in thousandths of its font size, with the baseline at y = 0.
struct Typeset {
    struct Shape {
        QPainterPath outline;
        Hue hue = Hue::Plain; ///< As \blue{...} and its like have set it.
    };

    std::vector<Shape> shapes;
    QRectF box;
    QString error; ///< Why there are no shapes.

    QSizeF size(double fontSize) const { return box.size() * fontSize / 1000; }
    double ascent(double fontSize) const { return -box.top() * fontSize / 1000; }
    /// Beside the window's text face, strokes are thickened a little. Beside TeX's own face they are not.
    enum class Weight { Screen, Print };
    /// Without a theme to give the hues their colours, all of it is in `colour`.
    void paint(QPainter& painter, QPointF baselineStart, double fontSize, const QColor& colour,
               const Theme* theme = nullptr, Weight weight = Weight::Screen) const;
    /// Centred, and smaller if it must be.
    void paintInside(QPainter& painter, const QRectF& room, double fontSize, const QColor& colour,
                     const Theme* theme = nullptr) const;
};

/// Of a formula that has an error.
Message texMistake(const QString& tex, const Typeset& formula);

/// Reads the SVG that MathJax writes. QSvgRenderer gets its rules and nested pictures wrong.
Typeset typesetFromSvg(const QString& svg);

} // namespace dtlab
