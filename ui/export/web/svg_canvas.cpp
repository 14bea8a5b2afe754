#include "ui/export/web/svg_canvas.h"

#include <QBuffer>
#include <QPaintEngine>

namespace dtlab {
namespace {

/// To a tenth of a unit, which is finer than any screen shows.
QString svgNumber(double value)
{
    return QString::number(std::round(10 * value) / 10, 'g', 7);
}

QString svgPoint(QPointF point)
{
    return svgNumber(point.x()) + ' ' + svgNumber(point.y());
}

/// `pen` is where the data before it ended. A line that starts there goes on without a break.
QString pathData(const QPainterPath& path, QString& pen)
{
    QString data;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        const QString point = svgPoint(element);
        if (!element.isMoveTo() || point != pen)
            data += (element.isMoveTo()    ? 'M'
                     : element.isLineTo()  ? 'L'
                     : element.isCurveTo() ? 'C'
                                           : ' ') +
                    point;
        pen = point;
    }
    return data;
}

QString cssColour(const QColor& colour)
{
    return colour.name() +
           (colour.alpha() < 255 ? QString("%1").arg(colour.alpha(), 2, 16, QChar('0')) : QString());
}

} // namespace

QString SvgStock::classOf(const QString& declarations)
{
    if (!classes_.contains(declarations)) {
        classes_[declarations] = declarations_.size();
        declarations_.append(declarations);
    }
    return 's' + QString::number(classes_[declarations]);
}

QString SvgStock::useOf(const QPainterPath& outline, const QString& attributes)
{
    const QPointF origin = outline.elementAt(0);
    QString pen;
    const QString path = QString(R"(d="%1"%2)")
                             .arg(pathData(outline.translated(-origin), pen),
                                  outline.fillRule() == Qt::OddEvenFill ? R"( fill-rule="evenodd")" : "");
    if (!outlineNumbers_.contains(path)) {
        outlineNumbers_[path] = outlines_.size();
        outlines_.append(path);
    }
    return QString(R"(<use href="#o%1" x="%2" y="%3"%4/>)")
        .arg(outlineNumbers_[path])
        .arg(qRound(origin.x()))
        .arg(qRound(origin.y()))
        .arg(attributes);
}

QString SvgStock::css() const
{
    QString rules;
    for (qsizetype i = 0; i < declarations_.size(); ++i)
        rules += QString(".s%1{%2}\n").arg(i).arg(declarations_[i]);
    return rules;
}

QString SvgStock::definitions() const
{
    QString paths;
    for (qsizetype i = 0; i < outlines_.size(); ++i)
        paths += QString("<path id=\"o%1\" %2/>\n").arg(i).arg(outlines_[i]);
    return paths;
}

class SvgCanvas::Engine : public QPaintEngine {
public:
    explicit Engine(SvgStock& stock) : QPaintEngine(AllFeatures), stock_(stock) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QPolygonF(QList<QPointF>(points, points + count)));
        if (mode != PolylineMode)
            path.closeSubpath();
        add(path, mode != PolylineMode);
    }

    void drawPath(const QPainterPath& path) override { add(path, true); }

    void drawPixmap(const QRectF& room, const QPixmap& pixmap, const QRectF& part) override
    {
        flush();
        svg_ += jpegElement(pixmap.toImage().copy(part.toRect()),
                            painter()->combinedTransform().mapRect(room), 80);
    }

    /// The reader's font may not be ours, so each text is told how long to be.
    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        if (item.text().trimmed().isEmpty())
            return;
        const QFont font = item.font();
        const QTransform place = painter()->combinedTransform();
        const QString style =
            QString("fill:%1;font-size:%2px;font-weight:%3%4")
                .arg(cssColour(painter()->pen().color()), svgNumber(font.pixelSize() * scale()))
                .arg(font.weight())
                .arg(font.italic() ? ";font-style:italic" : "");
        const QPointF start = place.map(at);
        flush();
        svg_ += QString(R"(<text class="%1" x="%2" y="%3" textLength="%4"%5>%6</text>)")
                    .arg(stock_.classOf(style), svgNumber(start.x()), svgNumber(start.y()),
                         svgNumber(item.width() * scale()),
                         place.isRotating() ? QString(R"~( transform="rotate(-90 %1)")~").arg(svgPoint(start))
                                            : QString(),
                         item.text().toHtmlEscaped());
    }

    QString take()
    {
        flush();
        return std::exchange(svg_, {});
    }

private:
    double scale() const { return std::sqrt(std::abs(painter()->combinedTransform().determinant())); }

    /// Lines of one style in a row become one path.
    void add(const QPainterPath& path, bool mayFill)
    {
        const QPen pen = painter()->pen();
        const bool fills = mayFill && painter()->brush().style() != Qt::NoBrush;
        QString style = "fill:" + (fills ? cssColour(painter()->brush().color()) : "none");
        if (fills && path.fillRule() == Qt::OddEvenFill)
            style += ";fill-rule:evenodd";
        if (pen.style() != Qt::NoPen) {
            const double width = std::max(pen.widthF(), 0.1) * scale();
            style += QString(";stroke:%1;stroke-width:%2").arg(cssColour(pen.color()), svgNumber(width));
            for (bool isFirst = true; const qreal length : pen.dashPattern())
                style +=
                    (std::exchange(isFirst, false) ? ";stroke-dasharray:" : " ") + svgNumber(length * width);
        }
        if (fills || style != style_)
            flush();
        style_ = style;
        data_ += pathData(painter()->combinedTransform().map(path), pen_);
    }

    void flush()
    {
        if (!data_.isEmpty())
            svg_ += QString(R"(<path class="%1" d="%2"/>)").arg(stock_.classOf(style_), data_);
        data_.clear();
        pen_.clear();
    }

    SvgStock& stock_;
    QString svg_;
    QString style_; ///< Of the path that is still growing.
    QString data_;
    QString pen_;
};

SvgCanvas::SvgCanvas(QSize size, SvgStock& stock) : size_(size), engine_(std::make_unique<Engine>(stock)) {}

SvgCanvas::~SvgCanvas() = default;

QString SvgCanvas::take()
{
    return engine_->take();
}

QPaintEngine* SvgCanvas::paintEngine() const
{
    return engine_.get();
}

int SvgCanvas::metric(PaintDeviceMetric metric) const
{
    constexpr int dpi = 96;
    switch (metric) {
    case PdmWidth: return size_.width();
    case PdmHeight: return size_.height();
    case PdmDepth: return 32;
    case PdmDevicePixelRatio: return 1;
    case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
    default: return dpi;
    }
}

QString dataUrlOf(const QImage& image, const char* format, int quality)
{
    QBuffer buffer;
    image.save(&buffer, format, quality);
    return QString("data:image/%1;base64,%2").arg(format, buffer.data().toBase64());
}

QString jpegElement(const QImage& image, const QRectF& box, int quality)
{
    return QString(R"(<image x="%1" y="%2" width="%3" height="%4" href="%5"/>)")
        .arg(svgNumber(box.x()), svgNumber(box.y()), svgNumber(box.width()), svgNumber(box.height()),
             dataUrlOf(image, "jpeg", quality));
}

} // namespace dtlab
