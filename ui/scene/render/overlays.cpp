#include "ui/scene/render/overlays.h"

#include "core/engine/input/grabbing.h"
#include "core/engine/measurements.h"
#include "ui/style/icons.h"
#include "ui/text/language.h"

#include <QPainter>

#include <map>

namespace dtlab {
namespace {

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const World& world, const View& view, QSize size, const Theme& theme)
        : painter_(painter),
          world_(world),
          view_(view),
          camera_(view, size),
          theme_(theme),
          unit_(view.distance / 28)
    {
    }

    /// A "zZ" over the top of each sleeping island.
    void paintSleepers() const
    {
        std::map<int, Vec3> tops;
        for (const Body& body : world_.bodies) {
            const Vec3 top = body.x + (body.axes.cwiseAbs() * body.halfSize).y() * Vec3::UnitY();
            if (body.asleep && (!tops.contains(body.island) || top.y() > tops[body.island].y()))
                tops[body.island] = top;
        }
        QFont font = theme_.font(12, QFont::DemiBold);
        font.setItalic(true);
        painter_.setFont(font);
        painter_.setPen(faded(theme_.ink, 0.6));
        for (const auto& [island, top] : tops)
            if (const std::optional<QPointF> at = pixelOf(top))
                painter_.drawText(*at + QPointF(-4, -12), "zZ");
    }

    void paintContacts() const
    {
        // An impulse that carries one average body has the unit length.
        const Measurements now = measure(world_);
        const double usual =
            now.mass / std::max<double>(1, world_.objectCount()) * 9.8 * world_.lastStep.dt / world_.substeps;
        for (const Manifold& manifold : world_.manifolds) {
            const Manifold* former = previousManifold(world_, manifold);
            // Towards whichever moves, and upwards if both do.
            const bool flips = world_.bodies[manifold.a].moves() &&
                               (!world_.bodies[manifold.b].moves() || manifold.normal.y() < 0);
            for (int i = 0; i < manifold.count; ++i) {
                const ContactPoint& point = manifold.allPoints[i];
                const bool isNew = !former || std::ranges::count(former->points(), point.featureId,
                                                                 &ContactPoint::featureId) == 0;
                paintContact(point.position, manifold.normal * (flips ? -1 : 1),
                             manifold.normalImpulse[i] / usual, isNew, 1);
            }
        }
        for (const ParticleContact& contact : world_.particleContacts)
            if (contact.normalImpulse > 0)
                paintContact(contact.interpolate(world_.particles, &Particle::x), contact.normal,
                             (contact.normalImpulse + contact.implicitImpulse.norm()) / usual, false, 0.4);
    }

    void paintHand() const
    {
        if (world_.hand.object < 0)
            return;
        const std::optional<QPointF> held = pixelOf(heldPoint(world_));
        const std::optional<QPointF> target = pixelOf(world_.hand.target);
        if (!held || !target)
            return;
        painter_.setPen(QPen(theme_.ink, 1.6 * theme_.zoom));
        painter_.setBrush(theme_.page);
        painter_.drawLine(*held, *target);
        painter_.drawEllipse(*held, 3, 3);
        painter_.drawEllipse(*target, 5.5, 5.5);
    }

private:
    void paintContact(const Vec3& point, const Vec3& normal, double impulse, bool isNew, double scale) const
    {
        const std::optional<QPointF> at = pixelOf(point);
        if (!at)
            return;
        // The square root lets a feather's impulse and a stack's be seen together.
        if (view_.overlays.contains(Overlay::Impulses) && impulse > 0)
            paintLine(*at, point + std::min(5.0, 1.5 * std::sqrt(impulse)) * unit_ * normal,
                      theme_.styleOf(CurveLook{0}).colour, 4.5 * scale);
        if (view_.overlays.contains(Overlay::Normals))
            paintLine(*at, point + scale * unit_ * normal, theme_.ink, 1.8 * std::sqrt(scale));
        if (!view_.overlays.contains(Overlay::Contacts))
            return;
        const double radius = (isNew ? 7.5 : 3.6) * std::sqrt(scale) * theme_.zoom;
        painter_.setPen(isNew ? QPen(theme_.bad, 3 * theme_.zoom) : QPen(Qt::black, scale));
        painter_.setBrush(impulse > 0 ? QColor(0xFFD23F) : QColor(Qt::white));
        painter_.drawEllipse(*at, radius, radius);
    }

    void paintLine(QPointF from, const Vec3& to, const QColor& colour, double width) const
    {
        painter_.setPen(QPen(colour, width * theme_.zoom, Qt::SolidLine, Qt::RoundCap));
        if (const std::optional<QPointF> end = pixelOf(to))
            painter_.drawLine(from, *end);
    }

    /// Nothing for a point that is out of the picture, which also keeps an explosion from the painter.
    std::optional<QPointF> pixelOf(const Vec3& point) const
    {
        const Vec3f ahead = camera_.toCamera(point.cast<float>());
        const QPointF at = camera_.project(ahead);
        const bool seen = ahead.z() > camera_.nearest && QRectF({}, 2 * camera_.centre).contains(at) &&
                          std::isfinite(at.x() + at.y());
        return seen ? std::optional(at) : std::nullopt;
    }

    QPainter& painter_;
    const World& world_;
    const View& view_;
    Camera camera_;
    const Theme& theme_;
    double unit_; ///< In metres.
};

} // namespace

void paintOverlays(QPainter& painter, const World& world, const View& view, QSize size, const Theme& theme)
{
    const OverlayPainter overlays(painter, world, view, size, theme);
    const auto shows = [&](Overlay overlay) { return view.overlays.contains(overlay); };
    if (shows(Overlay::Sleep))
        overlays.paintSleepers();
    if (shows(Overlay::Contacts) || shows(Overlay::Normals) || shows(Overlay::Impulses))
        overlays.paintContacts();
    overlays.paintHand();
}

void paintVerdictTag(QPainter& painter, QSize size, bool isCorrect, const QString& reading,
                     const Theme& theme)
{
    const QColor colour = isCorrect ? theme.good : theme.bad;
    const QString word = isCorrect ? say("Correct") : say("Broken");
    painter.setFont(theme.font(16, QFont::Bold));
    const double side = theme.px(30);
    const QRectF tag(10, 10, side + painter.fontMetrics().horizontalAdvance(word) + 12, side);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(tag, 8, 8);
    paintIcon(painter, isCorrect ? Icon::Tick : Icon::Cross,
              QRectF(10, 10, side, side).adjusted(6, 6, -6, -6), theme.page);
    painter.setPen(theme.page);
    painter.drawText(tag.adjusted(side, 0, 0, 0), Qt::AlignVCenter, word);

    const QRectF rest(tag.right() + 8, tag.top(), size.width() - tag.right() - 20, side);
    painter.setPen(colour);
    painter.drawText(rest, Qt::AlignVCenter | Qt::AlignRight,
                     painter.fontMetrics().horizontalAdvance(reading) < rest.width()
                         ? reading
                         : reading.section(say("%1: %2").arg("", ""), -1));
}

} // namespace dtlab
