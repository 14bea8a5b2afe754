#pragma once

#include "core/base/vectors.h"

#include <variant>

// All that can reach a world from outside. Given the same scene and the same events, it does the same.

namespace dtlab {
namespace action {

/// Adds to an object's velocity.
struct Push {
    int object = 0;
    Vec3 velocity = Vec3::Zero();

    bool operator==(const Push&) const = default;
};

/// The hand takes hold of an object at a point in the world.
struct Grab {
    int object = 0;
    Vec3 point = Vec3::Zero();

    bool operator==(const Grab&) const = default;
};

/// The hand's target moves to a point in the world.
struct MoveHand {
    Vec3 point = Vec3::Zero();

    bool operator==(const MoveHand&) const = default;
};

/// The hand lets go.
struct Release {
    bool operator==(const Release&) const = default;
};

/// A new box of 1 kg appears.
struct Drop {
    Vec3 position = Vec3::Zero();
    double size = 0.5;

    bool operator==(const Drop&) const = default;
};

/// A wind swells and dies away, on every cloth and rope.
struct Gust {
    Vec3 wind = Vec3::Zero();

    bool operator==(const Gust&) const = default;
};

/// The next frame comes this late.
struct Hitch {
    double seconds = 0;

    bool operator==(const Hitch&) const = default;
};

/// The camera moves. A correct engine takes no notice.
struct Look {
    Vec3 eye = Vec3::Zero();
    Vec3 target = Vec3::Zero();

    bool operator==(const Look&) const = default;
};

} // namespace action

using Action = std::variant<action::Push, action::Grab, action::MoveHand, action::Release, action::Drop,
                            action::Gust, action::Hitch, action::Look>;

/// An action, and the time in seconds at which it happens.
struct Event {
    double time = 0;
    Action action;

    /// Calls `use` with each variable that holds the number of an object.
    void forEachObject(const auto& use)
    {
        std::visit(
            [&](auto& deed) {
                if constexpr (requires { deed.object; })
                    use(deed.object);
            },
            action);
    }

    bool operator==(const Event&) const = default;
};

} // namespace dtlab
