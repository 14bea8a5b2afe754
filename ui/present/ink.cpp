#include "ui/present/ink.h"

#include "ui/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace dtlab {
namespace {

class InkSheet : public QWidget {
public:
    InkSheet(QWidget* under, Ink& ink) : QWidget(under), ink_(ink)
    {
        setObjectName("ink");
        setMouseTracking(true);
        under->installEventFilter(this);
        connect(&ink, &Ink::changed, this, &InkSheet::follow);
        follow();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize)
            follow();
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        ink_.paint(painter, size());
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseReleaseEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void leaveEvent(QEvent* /*event*/) override { ink_.moveTo(std::nullopt, false); }
    void mouseMoveEvent(QMouseEvent* event) override
    {
        ink_.moveTo(QPointF(event->position().x() / width(), event->position().y() / height()),
                    event->buttons().testFlag(Qt::LeftButton));
    }

private:
    void follow()
    {
        setGeometry(parentWidget()->rect());
        setAttribute(Qt::WA_TransparentForMouseEvents, ink_.tool() == Ink::Tool::None);
        setCursor(ink_.tool() == Ink::Tool::Pen ? Qt::CrossCursor : Qt::BlankCursor);
        setVisible(ink_.isInUse());
        raise();
        update();
    }

    Ink& ink_;
};

} // namespace

Ink::Ink(const Presentation& presentation) : presentation_(presentation)
{
    connect(&presentation, &Presentation::moved, this, &Ink::changed);
}

void Ink::toggle(Tool tool)
{
    tool_ = tool == tool_ ? Tool::None : tool;
    emit changed();
}

void Ink::erase()
{
    strokes_.erase(presentation_.index());
    emit changed();
}

void Ink::moveTo(std::optional<QPointF> place, bool isDown)
{
    mouse_ = place;
    const bool wasDrawing = std::exchange(isDrawing_, tool_ == Tool::Pen && isDown && isSlideOnShow());
    if (isDrawing_ && place) {
        std::vector<QPolygonF>& strokes = strokes_[presentation_.index()];
        if (!wasDrawing || strokes.empty())
            strokes.emplace_back();
        strokes.back().append(*place);
    }
    emit changed();
}

bool Ink::isInUse() const
{
    return isSlideOnShow() && (tool_ != Tool::None || strokes_.contains(presentation_.index()));
}

void Ink::paint(QPainter& painter, QSizeF room) const
{
    const QColor red(0xE5, 0x1C, 0x23);
    const QTransform toPixels = QTransform::fromScale(room.width(), room.height());
    const double width = room.height() / 170;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(red, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (const auto own = strokes_.find(presentation_.index()); own != strokes_.end()) {
        for (const QPolygonF& stroke : own->second) {
            painter.drawPoint(toPixels.map(stroke.front()));
            painter.drawPolyline(toPixels.map(stroke));
        }
    }
    if (tool_ != Tool::Pointer || !mouse_)
        return;
    painter.setPen(QPen(faded(red, 0.3), 3.5 * width));
    painter.setBrush(red);
    painter.drawEllipse(toPixels.map(*mouse_), 2 * width, 2 * width);
}

void coverWithInk(QWidget* under, Ink& ink)
{
    new InkSheet(under, ink);
}

} // namespace dtlab
