#pragma once

#include "core/charts/hue.h"
#include "core/engine/world.h"

#include <algorithm>

namespace dtlab {

/// Something that the microscope draws over the world. It says what is meant, in metres and seconds, and
/// leaves pixels to whoever paints it.
struct Annotation {
    enum class Kind {
        Dot,
        Ring,   ///< Where a point was, or would have been.
        Line,   ///< Through all its points.
        Bar,    ///< A thick line: a face, or a shadow on an axis.
        Dashes, ///< A line of construction.
        Arrow,  ///< From its one point, by `vector`.
    };
    /// What an arrow stands for. All of one quantity are drawn to one scale.
    enum class Quantity { Direction, Length, Move, Velocity, Impulse };

    Kind kind = Kind::Dot;
    Hue hue = Hue::Plain;
    std::vector<Vec3> points;
    std::string label; ///< In TeX.
    Vec3 vector = Vec3::Zero();
    Quantity quantity = Quantity::Direction;
    bool isEarlier = false; ///< It shows how things were before the stop, and so is drawn faintly.
    bool isResult = false;  ///< It would give away what the stop does.
};

/// The marks for one stop.
struct Sketch {
    std::vector<Annotation> marks;

    Annotation& add(Annotation::Kind kind, Hue hue, std::vector<Vec3> points, std::string label = {})
    {
        return marks.emplace_back(Annotation{kind, hue, std::move(points), std::move(label)});
    }
    Annotation& arrow(Annotation::Quantity quantity, Hue hue, const Vec3& from, const Vec3& vector,
                      std::string label = {})
    {
        return marks.emplace_back(
            Annotation{Annotation::Kind::Arrow, hue, {from}, std::move(label), vector, quantity});
    }

    /// Whether it has an arrow for any of these quantities.
    bool has(std::same_as<Annotation::Quantity> auto... quantities) const
    {
        return std::ranges::any_of(marks, [&](const Annotation& mark) {
            return mark.kind == Annotation::Kind::Arrow && ((mark.quantity == quantities) || ...);
        });
    }

    /// The direction n, along which a constraint acts.
    void normal(const Vec3& at, const Vec3& direction);
    /// A point's velocity before the stop and after it. `name` tells it from another's, as in v_A.
    void velocities(const Vec3& at, const Vec3& before, const Vec3& after, const std::string& name = {});
    /// A point's position before the stop and after it.
    void move(const Vec3& before, const Vec3& after, std::string label = {});
    /// The edges of a box that has the world's axes, or those of a body.
    void box(Annotation::Kind kind, Hue hue, const Vec3& centre, const Vec3& halfSize,
             const Mat3& axes = Mat3::Identity());
};

} // namespace dtlab
