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

inline SceneRun after(double seconds, const QString& toml)
{
    SceneRun run = startOf(QString("duration = %1\n").arg(seconds) + toml);
    while (run.advance()) {
    }
    return run;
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
