#pragma once

#include "core/engine/collision/manifold.h"
#include "core/engine/rigid/body.h"

namespace dtlab {

/// Edges are numbered below this: four for each of a box's six faces, then the four sides of the face that
/// clips it.
inline constexpr int edgeNames = 28;

/// Finds the points where `box` meets a face of `reference`, or the ground. The face is across
/// the reference's axis `face`, and looks along `outward`.
void clipToFace(const Body& reference, int face, const Vec3& outward, const Body& box, Manifold& manifold);

/// Finds the point where the edges named by the manifold's axis cross.
void crossEdges(const Body& a, const Body& b, Manifold& manifold);

} // namespace dtlab
