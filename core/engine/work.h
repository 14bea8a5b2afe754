#pragma once

#include <cstdint>

namespace dtlab {

/// The cost of a step, counted instead of timed, so that it is the same on every machine.
struct CountedWork {
    /// One for each turn that a contact manifold, a joint, a link, a tether or a tetrahedron takes in a
    /// solver.
    std::int64_t solves = 0;
    /// One for each time that the force on a rigid body, or of one spring or tetrahedron of a lattice, is
    /// worked out. An iteration of conjugate gradients works out a linearised force along every edge, and
    /// counts so.
    std::int64_t evaluations = 0;

    std::int64_t total() const { return solves + evaluations; }
    CountedWork& operator+=(const CountedWork& other)
    {
        solves += other.solves;
        evaluations += other.evaluations;
        return *this;
    }
};

} // namespace dtlab
