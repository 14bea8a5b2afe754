#include "ui/text/typeset.h"

#include <QFont>
#include <QPaintEngine>
#include <QPainter>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <optional>

namespace dtlab {
namespace {

QList<double> numbersIn(QStringView text)
{
    static const QRegularExpression number(R"(-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)");
    QList<double> numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(text.toString()))
        numbers.append(match.capturedView().toDouble());
    return numbers;
}

QTransform transformFrom(QStringView text)
{
    QTransform transform;
    for (const QStringView part : text.split(')', Qt::SkipEmptyParts)) {
        const QList<double> n = numbersIn(part);
        if (part.contains(u"translate"))
            transform.translate(n.value(0), n.value(1));
        else if (part.contains(u"scale"))
            transform.scale(n.value(0), n.value(1, n.value(0)));
        else if (part.contains(u"matrix") && n.size() == 6)
            transform = QTransform(n[0], n[1], n[2], n[3], n[4], n[5]) * transform;
    }
    return transform;
}

/// MathJax's glyphs use only absolute commands.
QPainterPath pathFrom(QStringView data)
{
    static const QRegularExpression command("([MLHVQTCZ])([^MLHVQTCZ]*)");
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    QPointF control;
    for (const QRegularExpressionMatch& match : command.globalMatch(data.toString())) {
        const char letter = match.capturedView(1)[0].toLatin1();
        const QList<double> n = numbersIn(match.capturedView(2));
        const int count = letter == 'C' ? 6 : letter == 'Q' ? 4 : letter == 'H' || letter == 'V' ? 1 : 2;
        for (int i = 0; i + count <= n.size(); i += count) {
            const auto point = [&](int k) { return QPointF(n[i + 2 * k], n[i + 2 * k + 1]); };
            const QPointF here = path.currentPosition();
            if (letter == 'Q' || letter == 'T') {
                control = letter == 'Q' ? point(0) : 2 * here - control;
                path.quadTo(control, point(count / 2 - 1));
                continue;
            }
            if (letter == 'C')
                path.cubicTo(point(0), point(1), point(2));
            else if (letter == 'M' && i == 0)
                path.moveTo(point(0));
            else
                path.lineTo(letter == 'H'   ? QPointF(n[i], here.y())
                            : letter == 'V' ? QPointF(here.x(), n[i])
                                            : point(0));
            control = path.currentPosition();
        }
        if (letter == 'Z')
            path.closeSubpath();
    }
    return path;
}

QRectF viewBoxOf(const QXmlStreamAttributes& attributes)
{
    const QList<double> n = numbersIn(attributes.value("viewBox"));
    return {n.value(0), n.value(1), n.value(2), n.value(3)};
}

struct Context {
    QTransform transform;
    std::optional<QRectF> clip;
    Hue hue = Hue::Plain;
};

} // namespace

Message texMistake(const QString& tex, const Typeset& formula)
{
    return phrase("TeX cannot read “%1”: %2")
        .arg(tex.simplified().left(60).toStdString())
        .arg(formula.error.toStdString());
}

Typeset typesetFromSvg(const QString& svg)
{
    constexpr double ruleWidth = 50;
    Typeset result;
    std::vector<Context> open;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isEndElement())
            open.pop_back();
        if (!xml.isStartElement())
            continue;
        const QXmlStreamAttributes attributes = xml.attributes();
        const auto value = [&](const char* name) { return numbersIn(attributes.value(name)).value(0); };
        const QRectF rectangle(value("x"), value("y"), value("width"), value("height"));
        Context context = open.empty() ? Context{} : open.back();
        context.transform = transformFrom(attributes.value("transform")) * context.transform;

        for (const Keyword<Hue>& hue : hues())
            if (attributes.value("fill") == QLatin1String(hue.word.c_str()))
                context.hue = hue.value;

        QPainterPath shape;
        if (xml.name() == u"svg" && open.empty()) {
            result.box = viewBoxOf(attributes);
        } else if (xml.name() == u"svg") { // The stretched middle of a tall bracket, cut to length.
            context.clip = context.transform.mapRect(rectangle);
            const QPointF shift = rectangle.topLeft() - viewBoxOf(attributes).topLeft();
            context.transform.translate(shift.x(), shift.y());
        } else if (xml.name() == u"path") {
            shape = pathFrom(attributes.value("d"));
        } else if (xml.name() == u"rect") {
            // A rule is solid. The frame of \boxed, of an array or of \colorbox is only an outline.
            shape.addRect(rectangle);
            if (attributes.value("fill") == u"none" || attributes.hasAttribute("data-frame") ||
                attributes.hasAttribute("data-bgcolor")) {
                shape.addRect(rectangle - QMarginsF(1, 1, 1, 1) * ruleWidth);
                shape.setFillRule(Qt::OddEvenFill);
            }
        } else if (xml.name() == u"line") {
            shape.addRect(
                QRectF(QPointF(value("x1"), value("y1")), QPointF(value("x2"), value("y2"))).normalized() +
                QMarginsF(1, 1, 1, 1) * ruleWidth / 2);
        } else if (xml.name() == u"text") { // Characters that TeX's fonts lack, such as 时.
            QFont font;
            font.setPixelSize(884);
            shape.addText(0, 0, font, xml.readElementText());
        }
        if (!xml.isEndElement())
            open.push_back(context);

        shape = context.transform.map(shape);
        if (context.clip) {
            QPainterPath window;
            window.addRect(*context.clip);
            shape &= window;
        }
        if (!shape.isEmpty())
            result.shapes.push_back({shape, context.hue});
    }
    return result;
}

void Typeset::paint(QPainter& painter, QPointF baselineStart, double fontSize, const QColor& colour,
                    const Theme* theme, Weight weight) const
{
    const QTransform place = QTransform::fromTranslate(baselineStart.x(), baselineStart.y())
                                 .scale(fontSize / 1000, fontSize / 1000);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [outline, hue] : shapes) {
        const QColor own = theme && hue != Hue::Plain ? theme->colourOf(hue) : colour;
        // TeX's hairlines were cut for ink, which spreads. A thin outline does the same on a screen.
        // In a PDF it would make them bold, since viewers draw no line thinner than a pixel.
        painter.setPen(weight == Weight::Print || painter.paintEngine()->type() == QPaintEngine::Pdf
                           ? QPen(Qt::NoPen)
                           : QPen(own, fontSize / 90, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(own);
        painter.drawPath(place.map(outline));
    }
    painter.restore();
}

void Typeset::paintInside(QPainter& painter, const QRectF& room, double fontSize, const QColor& colour,
                          const Theme* theme) const
{
    if (box.isEmpty())
        return;
    const double fitted =
        std::min({fontSize, 1000 * room.width() / box.width(), 1000 * room.height() / box.height()});
    const QSizeF drawn = size(fitted);
    paint(painter, room.center() + QPointF(-drawn.width() / 2, ascent(fitted) - drawn.height() / 2), fitted,
          colour, theme);
}

} // namespace dtlab
