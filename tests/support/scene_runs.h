#pragma once

#include "core/scenes/scene_run.h"
#include "tests/support/experiments.h"

namespace dtlab {

inline SceneExperiment sceneOf(const QString& toml)
{
    return sceneIn(must(readExperiment(toml.toStdString(), "scene.toml")));
}

inline SceneRun startOf(const QString& toml)
{
    return must(SceneRun::of(sceneOf(toml)));
}

inline void runToEnd(SceneRun& run)
{
    while (run.advance()) {
    }
}

inline SceneRun after(double seconds, const QString& toml)
{
    SceneRun run = startOf(QString("duration = %1\n").arg(seconds) + toml);
    runToEnd(run);
    return run;
}

/// The largest distance between an object of one world and the same object in the other.
inline double furthestApart(const World& one, const World& other)
{
    double furthest = 0;
    for (int object = 0; object < one.objectCount(); ++object)
        furthest = std::max(furthest, (centreOf(one, object).x - centreOf(other, object).x).norm());
    return furthest;
}

inline Vec3 momentumOf(const World& world)
{
    Vec3 sum = Vec3::Zero();
    for (const Body& body : world.presentBodies())
        sum += body.mass * body.velocity.v;
    for (const Particle& particle : world.particles)
        sum += particle.v / particle.inverseMass;
    return sum;
}

} // namespace dtlab
