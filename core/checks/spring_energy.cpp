#include "core/checks/check.h"
#include "core/engine/measurements.h"

#include <algorithm>
#include <numbers>

namespace dtlab {

/// With nothing to hit, only the integrator can change a spring's energy.
Check springEnergy(const Conditions& conditions)
{
    constexpr double omega = 2 * std::numbers::pi;
    Scene scene{.settings = conditions.settings, .bodies = {BodySpec()}};
    scene.settings.collisions = false;
    scene.settings.sleep = false;
    scene.settings.gravity = 0;
    scene.bodies[0].position = {1, 1, 0};
    scene.springs = {{.anchor = {0, 1, 0}, .stiffness = omega * omega}};

    // Semi-implicit Euler keeps v^2 + w^2 x^2 - h w^2 x v constant, which bounds the energy's
    // wobble by w h / (2 - w h). Past a quarter, it is no longer a wobble.
    const double omegaH = omega * conditions.dt / scene.substeps();
    const double wobble = omegaH < 1 ? omegaH / (2 - omegaH) : 1;
    return {
        .id = "spring-energy",
        .title = phrase("A spring keeps its energy"),
        .quantity = phrase("largest change of energy"),
        .recipe = phrase("With collisions, gravity and sleep off, a box swings on a spring ten times."),
        .advice = phrase(
            "The integrator is at fault, or the step is too long. Move by the new velocity, not the old."),
        .scene = scene,
        .duration = 10,
        .probe = [](const World& start,
                    const World& now) { return 100 * (measure(now).energy() / measure(start).energy() - 1); },
        .expected = 0,
        .tolerance = 100 * std::min(1.5 * wobble, 0.25),
        .unit = "%",
    };
}

} // namespace dtlab
