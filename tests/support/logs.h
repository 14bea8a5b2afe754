#pragma once

#include <QString>

#include <functional>
#include <utility>

namespace dtlab {

/// One step of somebody's engine, on x'' = -k x, in single precision.
using ForeignStep = std::function<void(float& x, float& v, float k, float dt)>;

inline void foreignEuler(float& x, float& v, float k, float dt)
{
    v -= k * std::exchange(x, x + v * dt) * dt;
}

inline void foreignSemiImplicit(float& x, float& v, float k, float dt)
{
    v -= k * x * dt;
    x += v * dt;
}

/// `row` places t, x and v as %1, %2 and %3; its clock is summed in single precision too.
inline QString foreignLog(const ForeignStep& step, const QString& row = "%1,%2,%3\n", int rows = 300,
                          float k = 1, float jitter = 0)
{
    QString text;
    float t = 0;
    float x = 1;
    float v = 0;
    for (int n = 0; n < rows; ++n) {
        text += QString(row)
                    .replace("%1", QString::number(t, 'f', 6))
                    .replace("%2", QString::number(x, 'f', 6))
                    .replace("%3", QString::number(v, 'f', 6));
        const float dt = (1 + jitter * static_cast<float>(n * n % 7)) / 60;
        step(x, v, k, dt);
        t += dt;
    }
    return text;
}

} // namespace dtlab
