#include "ui/present/room_view.h"

#include "ui/lesson/step_pane.h"
#include "ui/slides/slide_picture.h"
#include "ui/text/language.h"

#include <QMouseEvent>
#include <QPainter>

namespace dtlab {

Theme themeForRoom(const Theme& chosen, QSize screen, double textSize)
{
    Theme theme = chosen.dark ? chosen : themeNamed("projector").value();
    theme.zoom =
        textSize * std::min(screen.height() / wideSlide.height(), screen.width() / narrowSlide.width());
    return theme;
}

RoomView::RoomView(Kit kit, Presentation& presentation) : kit_(std::move(kit)), presentation_(presentation)
{
    setObjectName("slide");
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&presentation, &Presentation::moved, this, &RoomView::showSlide);
    connect(kit_.typesetter, &Typesetter::ready, this, [this] {
        if (sheet_ && sheet_->hasPendingFormulas())
            showSlide();
    });
    showSlide();
}

void RoomView::showSlide()
{
    if (!pane_ && presentation_.hasSession()) {
        pane_ = new StepPane(kit_, presentation_.session(), true);
        pane_->setParent(this);
    }
    const double zoom = kit_.theme.zoom;
    const QSizeF room = (QSizeF(size()) / zoom).expandedTo(narrowSlide / 2);
    if (presentation_.isOver())
        sheet_.emplace(kit_,
                       Slide{.title = verbatim(say("The end").toStdString()),
                             .caption = phrase("Esc leaves the talk, and PageUp goes back."),
                             .source = 1},
                       std::vector<SlidePart>(), room);
    else
        sheet_.emplace(kit_, presentation_.slide(), presentation_.parts(), room);
    if (pane_) {
        if (presentation_.isLive())
            pane_->setGeometry(QTransform::fromScale(zoom, zoom).mapRect(sheet_->liveRoom()).toRect());
        pane_->setVisible(presentation_.isLive() && !presentation_.isBlank());
    }
    setAccessibleName(presentation_.isBlank() ? QString() : sheet_->plainText());
    setCursor(presentation_.isBlank() ? Qt::BlankCursor : Qt::ArrowCursor);
    drawn_ = {};
    update();
    if (std::exchange(preparedFrom_, presentation_.index()) != presentation_.index())
        QTimer::singleShot(150, this, &RoomView::prepareSlidesAhead);
}

/// Their formulas are typeset and their pictures read while the lecturer talks about this one.
void RoomView::prepareSlidesAhead()
{
    constexpr int ahead = 3;
    kit_.typesetter->stopPreparing();
    MarkdownDocument reader(kit_, PartColumn::typeSize);
    for (const Slide& slide :
         presentation_.talk() | std::views::drop(presentation_.index()) | std::views::take(ahead)) {
        reader.prepare(markdownOfWords(slide.heading(currentLanguage())) + "\n\n" +
                       worded(slide.text).toStdString());
        for (const SlidePart& part : stepParts(slide, {.lines = std::numeric_limits<int>::max()},
                                               Medium::Paper, {}, currentTranslator()))
            reader.prepare(part.markdown + "\n\n" + part.reason);
        std::ignore = slidePicture(slide.picture);
    }
}

QString RoomView::placeText() const
{
    constexpr int mostDots = 6;
    const LessonSession& session = presentation_.session();
    QString place;
    if (presentation_.isLive() && session.curveCount() > 1 && session.curveCount() <= mostDots)
        place = QString(session.curvesShown(), u'●') +
                QString(session.curveCount() - session.curvesShown(), u'○');
    if (presentation_.talk().size() > 1 && !presentation_.isOver())
        place = QString("%1 / %2").arg(presentation_.index() + 1).arg(presentation_.talk().size()) +
                (place.isEmpty() ? "" : '\n' + place);
    return place;
}

void RoomView::resizeEvent(QResizeEvent* /*event*/)
{
    showSlide();
}

void RoomView::paintEvent(QPaintEvent* /*event*/)
{
    if (drawn_.isNull()) {
        drawn_ = QPixmap(size() * devicePixelRatio());
        drawn_.setDevicePixelRatio(devicePixelRatio());
        drawn_.fill(Qt::black);
        QPainter painter(&drawn_);
        painter.scale(kit_.theme.zoom, kit_.theme.zoom);
        if (sheet_ && !presentation_.isBlank())
            sheet_->paint(painter, placeText());
    }
    QPainter(this).drawPixmap(0, 0, drawn_);
}

void RoomView::mousePressEvent(QMouseEvent* event)
{
    const std::string choice =
        sheet_ && !presentation_.isBlank() ? sheet_->choiceAt(event->position() / kit_.theme.zoom) : "";
    if (choice.empty())
        event->ignore();
    else
        presentation_.vote(choice);
}

} // namespace dtlab
