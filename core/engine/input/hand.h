#pragma once

#include "core/base/buffer.h"
#include "core/base/vectors.h"

namespace dtlab {

/// The user's grip on one object.
struct Hand {
    int object = -1;            ///< -1 while it is empty.
    Vec3 target = Vec3::Zero(); ///< Where the point that it holds should go.
    Vec3 grip = Vec3::Zero();   ///< That point: in a body's own axes, or from the mean of the held particles.
    Buffer<int> particles;      ///< Those that it holds, of a cloth, a rope or a soft body.
};

} // namespace dtlab
