#pragma once

#include "core/engine/world.h"

#include <set>

namespace dtlab {

/// What can be drawn over a scene.
enum class Overlay { Contacts, Normals, Impulses, Sleep, Strain };

enum class WorldAxis { X, Y, Z };

/// Where the camera stands, and which object the phase chart follows.
struct View {
    Vec3 target = Vec3::Zero();
    double distance = 0;   ///< 0: aim at the scene, and stand far enough back to see it all.
    double azimuth = 25;   ///< Degrees round from the z axis.
    double elevation = 20; ///< Degrees above the ground.
    int tracked = 0;
    std::vector<int> compared; ///< If there are any, the charts follow these instead, a curve for each.
    /// The axis that the phase chart shows. Left open, it is y, unless all the motion is horizontal.
    std::optional<WorldAxis> along;
    std::set<Overlay> overlays{Overlay::Sleep};

    action::Look look() const;
    void aim(const action::Look& look);
    bool operator==(const View&) const = default;
};

/// Fills in a target and a distance that show the whole world, if the view leaves them open.
View framed(View view, const World& world);

} // namespace dtlab
