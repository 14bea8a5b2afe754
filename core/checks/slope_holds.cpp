#include "core/checks/check.h"

#include <cmath>
#include <numbers>

namespace dtlab {

/// Friction of 0.5 holds a box on any slope up to atan(0.5) = 26.6 degrees.
Check slopeHolds(const Conditions& conditions)
{
    constexpr double degrees = 20;
    const double angle = degrees * std::numbers::pi / 180;
    const Vec3 normal(-std::sin(angle), std::cos(angle), 0);
    const Vec3 downhill(-std::cos(angle), -std::sin(angle), 0);

    BodySpec slope;
    slope.size = {8, 0.5, 3};
    slope.rotation = {0, 0, degrees};
    slope.position = {0, 1.6, 0};
    slope.fixed = true;
    BodySpec box;
    box.size = {1, 0.5, 1};
    box.rotation = slope.rotation;
    box.position = slope.position + 0.5 * normal;

    Scene scene{.settings = conditions.settings, .bodies = {slope, box}};
    scene.settings.sleep = false; // A sleeping box cannot creep, however bad the solver.
    return {
        .id = "slope-holds",
        .title = phrase("A box holds on a slope"),
        .quantity = phrase("distance slid"),
        .recipe = phrase("With sleep off, a box with friction 0.5 lies on a slope of 20° for five seconds."),
        .advice = phrase(
            "Collisions and friction must be on. If they are, friction has too few solver passes, or something pushes along the surface."),
        .scene = scene,
        .duration = 5,
        .probe =
            [downhill](const World& start, const World& now) {
                return 1000 * downhill.dot(now.bodies[1].x - start.bodies[1].x);
            },
        .expected = 0,
        .tolerance = 0.1, // A box that lost one sub-step's slip in a hundred would be past this in a second.
        .unit = "mm",
    };
}

} // namespace dtlab
