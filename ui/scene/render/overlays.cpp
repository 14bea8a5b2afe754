#include "ui/scene/render/overlays.h"

#include "core/engine/input/grabbing.h"
#include "core/engine/measurements.h"
#include "ui/text/language.h"

#include <QPainter>

#include <map>

namespace dtlab {
namespace {

/// Nothing for a point that is out of the picture, which also keeps an explosion from the painter.
std::optional<QPointF> pixelOf(const Vec3& point, const Camera& camera)
{
    const std::optional<QPointF> at = camera.nearbyPixelOf(point);
    return at && QRectF({}, 2 * camera.centre).contains(*at) ? at : std::nullopt;
}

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
            if (const std::optional<QPointF> at = pixelOf(top, camera_))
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

    /// The links of every lattice, or the edges of the surfaces that collide.
    void paintLines(Overlay which) const
    {
        for (int object = world_.sceneBodies; const Lattice* lattice = world_.latticeOf(object); ++object) {
            QList<QLineF> lines;
            const auto add = [&](int a, int b) {
                const std::optional<QPointF> from = camera_.nearbyPixelOf(world_.particles[a].x);
                const std::optional<QPointF> to = camera_.nearbyPixelOf(world_.particles[b].x);
                if (from && to && isOnNearSide(*lattice, a, b) &&
                    (pixelOf(world_.particles[a].x, camera_) || pixelOf(world_.particles[b].x, camera_)))
                    lines.append({*from, *to});
            };
            if (which == Overlay::Links)
                for (const Link& link : lattice->links)
                    add(link.a, link.b);
            else
                for (const auto& [a, b] : lattice->edges)
                    add(a, b);
            const double strength = lines.size() > 1500 ? 0.16 : 0.4;
            painter_.setPen(
                QPen(faded(which == Overlay::Links ? theme_.ink : theme_.accent, strength), theme_.zoom));
            if (lines.size() <= mostOverlaid)
                painter_.drawLines(lines);
        }
    }

    void paintParticles() const
    {
        for (int object = world_.sceneBodies; const Lattice* lattice = world_.latticeOf(object); ++object) {
            QPolygonF dots;
            for (int index = lattice->first; index < lattice->first + lattice->size; ++index)
                if (const std::optional<QPointF> at = pixelOf(world_.particles[index].x, camera_);
                    at && isOnNearSide(*lattice, index, index))
                    dots << *at;
            const double across = std::clamp(0.2 * lattice->longestEdge * camera_.pixelsPerMetre(),
                                             2 * theme_.zoom, 8 * theme_.zoom);
            painter_.setPen(QPen(faded(theme_.ink, 0.8), across, Qt::SolidLine, Qt::RoundCap));
            if (dots.size() <= mostOverlaid)
                painter_.drawPoints(dots);
        }
    }

    /// From where each body was a step ago, by its velocity now.
    void paintTravel() const
    {
        painter_.setPen(QPen(theme_.quiet, 1.4 * theme_.zoom, Qt::DashLine));
        painter_.setBrush(Qt::NoBrush);
        for (const Body& body : world_.presentBodies()) {
            const std::optional<QPointF> from =
                camera_.nearbyPixelOf(body.x - world_.lastStep.dt * body.velocity.v);
            const std::optional<QPointF> to = camera_.nearbyPixelOf(body.x);
            if (!from || !to || QLineF(*from, *to).length() < 3)
                continue;
            const double radius = body.halfSize.minCoeff() * camera_.pixelsPerMetre();
            painter_.drawLine(*from, *to);
            painter_.drawEllipse(*from, radius, radius);
        }
    }

    void paintHand() const
    {
        if (world_.hand.object < 0)
            return;
        const std::optional<QPointF> held = pixelOf(heldPoint(world_), camera_);
        const std::optional<QPointF> target = pixelOf(world_.hand.target, camera_);
        if (!held || !target)
            return;
        painter_.setPen(QPen(theme_.ink, 1.6 * theme_.zoom));
        painter_.setBrush(theme_.page);
        painter_.drawLine(*held, *target);
        painter_.drawEllipse(*held, 3, 3);
        painter_.drawEllipse(*target, 5.5, 5.5);
    }

private:
    static constexpr int mostOverlaid = 30'000; ///< Of one object's lines or dots. More would only darken it.

    /// Whether both particles lie on a face of a soft body that looks towards the camera. Its inside and its
    /// back would be a tangle. Cloth has no inside.
    bool isOnNearSide(const Lattice& lattice, int a, int b) const
    {
        if (world_.isCloth(a))
            return true;
        const auto& soft = static_cast<const SoftBody&>(lattice);
        for (int axis = 0, stride = 1; axis < 3; stride *= soft.points[axis++]) {
            const int last = soft.points[axis] - 1;
            const int layer = (a - soft.first) / stride % soft.points[axis];
            if ((layer != 0 && layer != last) || (b - soft.first) / stride % soft.points[axis] != layer)
                continue;
            const Vec3& x = world_.particles[a].x;
            const Vec3 outward = x - world_.particles[a + (layer == 0 ? stride : -stride)].x;
            if (outward.dot(camera_.isFlat ? Vec3(-camera_.forward.cast<double>())
                                           : Vec3(camera_.eye.cast<double>() - x)) > 0)
                return true;
        }
        return false;
    }

    void paintContact(const Vec3& point, const Vec3& normal, double impulse, bool isNew, double scale) const
    {
        const std::optional<QPointF> at = pixelOf(point, camera_);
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
        if (const std::optional<QPointF> end = pixelOf(to, camera_))
            painter_.drawLine(from, *end);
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
    for (const Overlay lines : {Overlay::Mesh, Overlay::Links})
        if (shows(lines))
            overlays.paintLines(lines);
    if (shows(Overlay::Travel))
        overlays.paintTravel();
    if (shows(Overlay::Points))
        overlays.paintParticles();
    if (shows(Overlay::Sleep))
        overlays.paintSleepers();
    if (shows(Overlay::Contacts) || shows(Overlay::Normals) || shows(Overlay::Impulses))
        overlays.paintContacts();
    overlays.paintHand();
}

void paintPoints(QPainter& painter, const World& world, const Lattice& lattice, std::optional<int> aimedAt,
                 const Camera& camera, const Theme& theme)
{
    constexpr int mostDots = 5000; // More would only darken it.
    painter.setPen(QPen(faded(theme.ink, 0.55), 2.4 * theme.zoom, Qt::SolidLine, Qt::RoundCap));
    for (const Particle& particle :
         world.particlesOf(lattice).first(lattice.size <= mostDots ? lattice.size : 0))
        if (const std::optional<QPointF> at = pixelOf(particle.x, camera))
            painter.drawPoint(*at);
    if (!aimedAt || *aimedAt >= lattice.size)
        return;
    painter.setPen(QPen(theme.accent, 2.2 * theme.zoom));
    painter.setBrush(Qt::NoBrush);
    if (const std::optional<QPointF> at = pixelOf(world.particlesOf(lattice)[*aimedAt].x, camera))
        painter.drawEllipse(*at, 7 * theme.zoom, 7 * theme.zoom);
}

std::optional<int> pointNear(QPointF pixel, const World& world, const Lattice& lattice, const Camera& camera)
{
    double nearest = 14; // Pixels.
    std::optional<int> found;
    for (int i = 0; i < lattice.size; ++i) {
        const std::optional<QPointF> at = pixelOf(world.particles[lattice.first + i].x, camera);
        if (at && QLineF(*at, pixel).length() < nearest) {
            nearest = QLineF(*at, pixel).length();
            found = i;
        }
    }
    return found;
}

} // namespace dtlab
