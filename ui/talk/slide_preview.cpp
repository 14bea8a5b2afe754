#include "ui/talk/slide_preview.h"

#include "ui/present/room_view.h"
#include "ui/text/language.h"

#include <QGraphicsProxyWidget>

namespace dtlab {

SlidePreview::SlidePreview(Kit kit, Talk talk) : kit_(std::move(kit)), presentation_(std::move(talk), 0)
{
    setScene(&scene_);
    setAccessibleName(say("Preview"));
    setInteractive(false);
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setBackgroundBrush(kit_.theme.grid);
}

SlidePreview::~SlidePreview()
{
    setScene(nullptr);
}

void SlidePreview::setProjector(QSize size)
{
    scene_.clear();
    const Theme theme = themeForRoom(kit_.theme, size);
    auto* room = new RoomView({theme, kit_.typesetter}, presentation_);
    room->setStyleSheet(styleSheetOf(theme));
    room->setFont(theme.font(14));
    room->setFixedSize(size);
    scene_.addWidget(room)->setCacheMode(QGraphicsItem::ItemCoordinateCache);
    scene_.setSceneRect(QRectF({}, size) + QMarginsF(16, 16, 16, 16));
    fitInView(sceneRect(), Qt::KeepAspectRatio);
}

void SlidePreview::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    fitInView(sceneRect(), Qt::KeepAspectRatio);
}

} // namespace dtlab
