#pragma once

#include "core/engine/scene.h"

#include <memory>

namespace dtlab {

/// The boxes, hinges and cloths of a scene in Bullet's double-precision build, at 4 sub-steps of 10
/// iterations.
class BulletTwin {
public:
    explicit BulletTwin(const Scene& scene);
    ~BulletTwin();

    /// Of 1/60 s.
    void step();
    Vec3 positionOf(std::size_t body) const;
    /// Of its hinges, in metres.
    double widestGap() const;
    /// Of the first cloth's threads.
    double worstStretch() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace dtlab
