#pragma once

#include <QHash>
#include <QPaintDevice>
#include <QPainterPath>
#include <QStringList>

#include <memory>

namespace dtlab {

/// The styles and outlines that all the pictures of one page share. Each is written once, and named by its
/// number.
class SvgStock {
public:
    /// The name of the class that has these CSS declarations.
    QString classOf(const QString& declarations);
    /// A <use> of this outline, in whole units, where it stands.
    QString useOf(const QPainterPath& outline, const QString& attributes);

    QString css() const;
    QString definitions() const;

private:
    QHash<QString, qsizetype> classes_;
    QStringList declarations_;
    QHash<QString, qsizetype> outlineNumbers_;
    QStringList outlines_;
};

/// Takes a QPainter's drawing as the inside of an <svg>. A page holds hundreds of charts, and QSvgGenerator,
/// which repeats the whole state around every mark, would make it ten times as large.
class SvgCanvas : public QPaintDevice {
public:
    SvgCanvas(QSize size, SvgStock& stock);
    ~SvgCanvas() override;

    /// What has been drawn since the last call.
    QString take();
    QPaintEngine* paintEngine() const override;

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;
    QSize size_;
    std::unique_ptr<Engine> engine_;
};

/// As an address that holds the picture itself.
QString dataUrlOf(const QImage& image, const char* format, int quality = -1);
/// An SVG <image> that holds the picture, and fills `box` with it.
QString jpegElement(const QImage& image, const QRectF& box, int quality);

} // namespace dtlab
