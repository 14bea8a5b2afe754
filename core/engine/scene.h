#pragma once

#include "core/base/message.h"
#include "core/base/vectors.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// What a scene file says. Units are SI, and y is up. buildWorld() turns it into something that moves.

namespace dtlab {

enum class Shape { Box, Sphere, Ground };

/// How bodies that overlap are parted.
enum class PushOut {
    Split,     ///< By a separate velocity that moves them and is then forgotten.
    Baumgarte, ///< By their real velocity, which they keep.
};

/// Who feels a contact between cloth and a body.
enum class Coupling { TwoWay, OneWay, StaticCloth };

struct Settings {
    std::optional<int> substeps; ///< Left open, it is 4, or 8 with cloth.
    int iterations = 10;
    int clothIterations = 1;
    double gravity = 9.8;
    bool ground = true;
    double groundFriction = 0.5;
    bool collisions = true;
    bool friction = true;
    bool sleep = true;
    PushOut pushOut = PushOut::Split;
    double bias = 0.2; ///< The share of an overlap that one sub-step removes.
    Coupling coupling = Coupling::TwoWay;
};

/// What every object has.
struct ObjectSpec {
    std::string name;
    Message label;      ///< For people; if empty, the name.
    std::string colour; ///< As "#rrggbb"; if empty, the view chooses.
    Vec3 position = Vec3::Zero();
    Vec3 rotation = Vec3::Zero(); ///< Degrees about the world's x, then y, then z.
    Vec3 velocity = Vec3::Zero();
    double mass = 1;
    double friction = 0.5;
};

struct BodySpec : ObjectSpec {
    BodySpec() { position.y() = 0.5; }

    Shape shape = Shape::Box;
    Vec3 size = Vec3::Ones();
    double radius = 0.5;
    Vec3 spin = Vec3::Zero();
    bool fixed = false;
    double restitution = 0;
};

struct ClothSpec : ObjectSpec {
    ClothSpec()
    {
        position.y() = 2;
        mass = 0.5;
    }

    std::array<double, 2> size{2, 2};
    std::array<int, 2> points{32, 32};
    std::vector<std::array<int, 2>> pins;
    double compliance = 0; ///< Metres per newton, of each link along the weave.
    double shearCompliance = 0.02;
    double bendCompliance = 0.2;
    double thickness = 0.02;
    double drag = 0;
    std::optional<Vec3> wind; ///< Only a cloth that is given a wind feels the air.
};

/// Pulls the centre of a body towards a fixed point, by Hooke's law.
struct SpringSpec {
    int body = 0;
    Vec3 anchor = Vec3::Zero();
    double stiffness = 40;
    double length = 0;
};

struct Scene {
    Settings settings;
    std::vector<BodySpec> bodies; ///< Boxes, then spheres.
    std::vector<ClothSpec> cloths;
    std::vector<SpringSpec> springs;

    int substeps() const { return settings.substeps.value_or(cloths.empty() ? 4 : 8); }
    /// Objects are numbered bodies first, then cloths.
    int objectCount() const { return static_cast<int>(bodies.size() + cloths.size()); }
    const ObjectSpec& object(std::size_t index) const
    {
        if (index < bodies.size())
            return bodies[index];
        return cloths[index - bodies.size()];
    }
};

} // namespace dtlab
