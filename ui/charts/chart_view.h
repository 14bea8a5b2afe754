#pragma once

#include "ui/charts/chart_picture.h"
#include "ui/text/kit.h"
#include "ui/widgets/side_work.h"

#include <QImage>
#include <QTimer>
#include <QWidget>

namespace dtlab {

/// A live chart. It keeps what it has drawn, so that each frame of playback costs only the new segments.
/// Whatever the mouse does here, a key does too.
class ChartView : public QWidget {
    Q_OBJECT

public:
    struct Options {
        bool ownLegend = false;
        bool draggable = false;   ///< Shows the chart's handle and its direction field.
        bool takesStarts = false; ///< A click in phase space adds one.
    };

    ChartView(Kit kit, Options options);

    void setChart(Chart chart);
    /// For a chart that has only grown at its end.
    void extendChart(Chart chart);
    /// As it is shown: zoomed, or switched to a log scale.
    Chart shownChart() const;
    /// What the user has made of its axes.
    const AxesChoice& choice() const { return choice_; }
    /// Curves are drawn up to here.
    void setTime(double time);
    void setHoverTime(std::optional<double> time);
    QPointF pixelOf(const Point& point);

signals:
    void hovered(std::optional<double> time);
    void handleMoved(const dtlab::Point& to);
    /// On a chart that takes an answer.
    void drawn(const dtlab::Point& to, bool startsStroke);
    /// In a phase plane whose start can be dragged.
    void startAdded(const dtlab::Point& at);
    void addedStartsRemoved();
    void exportRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Drag { None, Pan, Handle, Pen };

    void replaceChart(Chart chart);
    const ChartPicture& picture();
    void drawAhead();
    void updateFrame(const ChartPicture& shown);
    /// Draws what happens after `from`, or all of it, up to `to`. Any thread may do that.
    void updateTrail(const ChartPicture& shown, std::optional<double> from, double to);
    bool isOnHandle(QPointF pixel);
    bool takesStartAt(QPointF pixel);
    void endDrag();
    /// Pans, or with Shift moves the handle. The direction is in pixels, so up is negative.
    void nudge(QPointF direction, Qt::KeyboardModifiers modifiers);
    void nudgePen(QPointF direction, Qt::KeyboardModifiers modifiers);
    void stepReadout(int direction);
    void openMenu(QPoint onScreen);
    /// Tells a screen reader what the curves are, and which keys work.
    void describe();
    /// Shows what is now in this rectangle of pixels.
    void zoomTo(const QRectF& pixels);
    void zoomBy(double factor, QPointF centre);
    void resetView();
    void invalidate();

    Kit kit_;
    Options options_;
    ChartAxes axes_;
    Chart chart_;
    AxesChoice choice_;
    std::optional<ChartPicture> picture_;

    PlotArea framed_; ///< What `frame_` was drawn for.
    QStringList frameWords_;
    QImage frame_;
    QImage trail_; ///< The frame with the curves on it.
    std::optional<double> drawnUntil_;
    std::shared_ptr<const Typeset> formula_;

    double time_ = endOfTime;
    std::optional<double> hoverTime_;
    Drag drag_ = Drag::None;
    QPointF dragFrom_;
    QPointF pressedAt_;
    QPointF pen_{0, 0.5}; ///< Where the arrow keys draw, as shares of the plot from its top left corner.
    Point pressedValue_;  ///< The axes may grow before the click is known to be a single one.
    QTimer click_;        ///< Runs while a click may still become a double one.
    AxesChoice choiceBeforeDrag_;

    SideWork drawingAhead_; ///< It uses the picture and the images.
};

} // namespace dtlab
