#include "ui/scene/render/closeup_picture.h"

#include "ui/scene/render/flat_view.h"
#include "ui/scene/render/overlays.h"
#include "ui/scene/render/scene_renderer.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <limits>

namespace dtlab {
namespace {

using Quantity = Annotation::Quantity;

/// Of the picture's shorter side: the longest arrow, and the margin that is left for it.
constexpr double arrowShare = 0.2;
constexpr double marginShare = 0.13;

/// Aims the view at the frame, from where that just fits.
void closeIn(View& view, const Eigen::AlignedBox3d& frame, QSize size)
{
    if (frame.isEmpty() || !std::isnormal(frame.sizes().norm()))
        return;
    const Camera camera(view, size);
    const auto extentAlong = [&](const Vec3f& axis) {
        return frame.sizes().dot(axis.cast<double>().cwiseAbs());
    };
    const double margins = 2 * marginShare * std::min(size.width(), size.height());
    const double metresPerPixel = std::max(extentAlong(camera.right) / (size.width() - margins),
                                           extentAlong(camera.up) / (size.height() - margins));
    view.target = frame.center();
    view.distance = camera.focal * metresPerPixel + (camera.isFlat ? 0 : extentAlong(camera.forward) / 4);
}

/// In a stack, an arrow that is longer than its body runs into the next one's. In metres; infinite if the
/// bodies are few.
double roomForArrows(const World& world)
{
    std::vector<double> sizes;
    for (const Body& body : world.presentBodies())
        if (!body.fixed)
            sizes.push_back(2 * body.halfSize.maxCoeff());
    std::ranges::sort(sizes);
    return sizes.size() < 3 ? std::numeric_limits<double>::infinity() : 0.8 * sizes[sizes.size() / 2];
}

class MarkPainter {
public:
    MarkPainter(QPainter& painter, const Closeup& closeup, const View& view, QSize size, const Kit& kit)
        : painter_(painter),
          closeup_(closeup),
          camera_(view, size),
          sheet_({}, size),
          kit_(kit),
          zoom_(kit.theme.zoom),
          longest_(arrowShare * std::min(size.width(), size.height())),
          room_(std::max(18 * zoom_, roomForArrows(closeup.before) * camera_.pixelsPerMetre()))
    {
        // A step's moves are often far less than a pixel. They are then drawn longer, by a round factor.
        const double pixels = fullScale(Quantity::Move) * camera_.pixelsPerMetre();
        if (fullScale(Quantity::Move) > negligible && pixels < longest_ / 4) {
            const double power = std::pow(10, std::floor(std::log10(0.7 * longest_ / pixels)));
            const double rest = 0.7 * longest_ / pixels / power;
            moveFactor_ = power * (rest >= 5 ? 5 : rest >= 2 ? 2 : 1);
        }
        sharesLine_ = closeup.sketch.has(Quantity::Impulse);
    }

    void paint(const Annotation& mark)
    {
        QPolygonF points;
        for (const Vec3& point : mark.points)
            if (const std::optional<QPointF> pixel = camera_.nearbyPixelOf(point))
                points << *pixel;
        if (std::cmp_less(points.size(), mark.points.size()))
            return;
        const QColor colour = faded(kit_.theme.colourOf(mark.hue), mark.isEarlier ? 0.38 : 1);
        const auto stroke = [&](double width, Qt::PenStyle style = Qt::SolidLine) {
            painter_.setPen(QPen(colour, width * zoom_, style, Qt::FlatCap, Qt::RoundJoin));
            painter_.drawPolyline(points);
        };
        switch (mark.kind) {
        case Annotation::Kind::Dot:
            painter_.setPen(QPen(kit_.theme.page, zoom_));
            painter_.setBrush(colour);
            painter_.drawEllipse(points[0], 4.5 * zoom_, 4.5 * zoom_);
            break;
        case Annotation::Kind::Ring:
            painter_.setPen(QPen(faded(colour, 0.75), 1.4 * zoom_));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawEllipse(points[0], ringRadius(), ringRadius());
            break;
        case Annotation::Kind::Line: stroke(1.4); break;
        case Annotation::Kind::Bar: stroke(4); break;
        case Annotation::Kind::Dashes: stroke(1.1, Qt::DashLine); break;
        case Annotation::Kind::Arrow: paintArrow(mark, points[0], colour); return;
        }
        if (!mark.isEarlier && mark.kind != Annotation::Kind::Dashes)
            taken_.push_back(QRectF(points[0], points.back()).normalized().adjusted(-3, -3, 3, 3));
        if (!mark.label.empty())
            labels_.push_back({mark, (points[0] + points.back()) / 2, {}});
    }

    /// Each goes where it covers least of what has been drawn.
    void paintLabels()
    {
        const double size = 17 * zoom_;
        for (const auto& [mark, at, onward] : labels_) {
            const auto formula = kit_.formula(QString::fromStdString(mark.label), Typesetter::Style::Inline);
            if (!formula)
                continue;
            const QRectF box = roomFor(formula->size(size) + QSizeF(6, 4), at, onward);
            taken_.push_back(box);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(faded(kit_.theme.panel, 0.75));
            painter_.drawRoundedRect(box, 4, 4);
            formula->paintInside(
                painter_, box, size,
                mixed(kit_.theme.colourOf(mark.hue), kit_.theme.panel, mark.isEarlier ? 0.3 : 0));
        }
        if (!hasLongerMoves_)
            return;
        painter_.setFont(kit_.theme.font(12));
        painter_.setPen(kit_.theme.colourOf(Hue::Blue));
        painter_.drawText(sheet_.adjusted(10, 0, 0, -7), Qt::AlignLeft | Qt::AlignBottom,
                          say("Moves are drawn %1 times as long").arg(readable(moveFactor_)));
    }

private:
    static constexpr double negligible = 1e-9; ///< Below this, an arrow would be a picture of round-off.

    struct Label {
        Annotation mark;
        QPointF at;
        QPointF onward; ///< Where an arrow points, as a unit vector.
    };

    double fullScale(Quantity quantity) const
    {
        return closeup_.fullScale[static_cast<std::size_t>(quantity)];
    }
    bool isCrowded() const { return closeup_.sketch.marks.size() > 150; }
    double ringRadius() const { return (isCrowded() ? 2 : 6) * zoom_; }

    QPointF pixelsFor(const Annotation& mark) const
    {
        const QPointF seen = camera_.onScreen(mark.vector);
        switch (mark.quantity) {
        case Quantity::Direction: return seen * 0.5 * longest_;
        case Quantity::Length:
            return camera_.pixelOf(mark.points[0] + mark.vector) - camera_.pixelOf(mark.points[0]);
        case Quantity::Move: return seen * moveFactor_ * camera_.pixelsPerMetre();
        case Quantity::Velocity:
        case Quantity::Impulse: break;
        }
        const double crowding = isCrowded() ? 0.35 : 1;
        return seen * std::min(crowding * longest_, room_) /
               std::max({fullScale(mark.quantity), mark.vector.norm(), 1000 * negligible});
    }

    void paintArrow(const Annotation& mark, QPointF from, const QColor& colour)
    {
        const QPointF arrow = pixelsFor(mark);
        const double length = std::hypot(arrow.x(), arrow.y());
        const bool isVelocity = mark.quantity == Quantity::Velocity;
        if (std::isnan(length) || length < 1.5 || length >= 1e5) {
            if (isVelocity && mark.isResult && !mark.label.empty() && mark.vector.norm() < negligible)
                labels_.push_back({{.hue = mark.hue, .label = mark.label + " = 0"}, from, {1, 0}});
            return;
        }
        const QPointF onward = arrow / length;
        const QPointF across = QPointF(-onward.y(), onward.x()) * (onward.x() - onward.y() > 0 ? 1 : -1);
        // A normal, an impulse and the velocities often lie on one line, and would hide each other there.
        if (mark.quantity == Quantity::Direction &&
            closeup_.sketch.has(Quantity::Move, Quantity::Velocity, Quantity::Impulse))
            from -= across * 18 * zoom_;
        else if (isVelocity && sharesLine_)
            from += across * (mark.isEarlier ? 16 : 30) * zoom_;
        else if (mark.quantity == Quantity::Move && closeup_.sketch.has(Quantity::Direction))
            from += across * 16 * zoom_;
        hasLongerMoves_ = hasLongerMoves_ || (mark.quantity == Quantity::Move && moveFactor_ > 1);

        const double thinning = isCrowded() ? 0.5 : 1;
        const double width = (isVelocity && mark.isEarlier && !sharesLine_ ? 6
                              : mark.quantity == Quantity::Direction       ? 2
                                                                           : 2.8) *
                             zoom_ * thinning;
        const double head = std::min(length, 2.2 * width + 5 * zoom_ * thinning);
        const QPointF tip = from + arrow;
        const QPointF neck = tip - head * onward;
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour);
        painter_.drawPolygon(
            QPolygonF({from + across * width / 2, neck + across * width / 2, neck + across * head / 2, tip,
                       neck - across * head / 2, neck - across * width / 2, from - across * width / 2}));
        taken_.push_back(QRectF(from, tip).normalized().adjusted(-3, -3, 3, 3));
        const bool isLabelledAtTip = mark.quantity != Quantity::Length && mark.quantity != Quantity::Move;
        if (!mark.label.empty())
            labels_.push_back(
                {mark, isLabelledAtTip ? tip : from + arrow / 2, isLabelledAtTip ? onward : across});
    }

    QRectF roomFor(QSizeF size, QPointF at, QPointF onward) const
    {
        QRectF best;
        double least = std::numeric_limits<double>::infinity();
        for (const double distance : {7.0, 22.0}) {
            for (const QPointF side :
                 {QPointF(1, 0), {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}}) {
                QRectF box({}, size);
                box.moveCenter(at + QPointF(side.x() * (size.width() / 2 + distance),
                                            side.y() * (size.height() / 2 + distance)));
                double cost = distance - 8 * QPointF::dotProduct(side, onward) + 4 * side.manhattanLength() +
                              (sheet_.contains(box) ? 0 : 1e4);
                for (const QRectF& other : taken_)
                    cost += (other & box).width() * (other & box).height();
                if (cost < least) {
                    least = cost;
                    best = box;
                }
            }
        }
        return best;
    }

    QPainter& painter_;
    const Closeup& closeup_;
    Camera camera_;
    QRectF sheet_;
    const Kit& kit_;
    double zoom_;
    double longest_; ///< Pixels.
    double room_;    ///< In pixels, for a velocity or an impulse.
    double moveFactor_ = 1;
    bool hasLongerMoves_ = false;
    bool sharesLine_ = false;
    std::vector<Label> labels_;
    std::vector<QRectF> taken_;
};

} // namespace

CloseupPicture::CloseupPicture(const Closeup& closeup, View view, QSize size, Options options)
    : closeup_(closeup), view_(std::move(view)), size_(size), options_(options)
{
    if (!view_.flat && closeup.liesInPlane) {
        view_.flat = true;
        view_.azimuth = view_.elevation = 0;
    }
    if (options.frames)
        closeIn(view_, closeup.frame, size);
    view_.distance /= options.magnification;
    view_.overlays = {Overlay::Sleep, Overlay::Points, Overlay::Links};
}

void CloseupPicture::paint(QPainter& painter, const Kit& kit, double sharpness) const
{
    const World& world = options_.showsResults ? closeup_.after : closeup_.before;
    const QRect sheet({}, size_);
    painter.save();
    painter.setClipRect(sheet, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    if (view_.flat.value_or(false)) {
        paintFlatWorld(painter, world, closeup_.scene, view_, size_, kit.theme, closeup_.objects);
    } else {
        const QImage image = SceneRenderer(kit.theme).render(world, closeup_.scene, view_, size_ * sharpness,
                                                             SceneRenderer::Quality::Still);
        painter.drawImage(sheet, kit.theme.grey ? image.convertToFormat(QImage::Format_Grayscale8) : image);
        painter.fillRect(sheet, faded(kit.theme.page, 0.5)); // So that the marks stand out from it.
    }
    paintOverlays(painter, world, view_, size_, kit.theme);
    MarkPainter marks(painter, closeup_, view_, size_, kit);
    for (const bool isEarlier : {true, false})
        for (const Annotation& mark : closeup_.sketch.marks)
            if (mark.isEarlier == isEarlier && (options_.showsResults || !mark.isResult))
                marks.paint(mark);
    marks.paintLabels();
    painter.restore();
}

} // namespace dtlab
