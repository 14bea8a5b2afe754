#pragma once

#include "core/charts/thinning.h"
#include "core/scenes/scene_run.h"

namespace dtlab {

/// What the charts need to know of a scene's run so far, in bounded memory.
class SceneTrace {
public:
    /// What some charts show beside their quantity, or in its place.
    enum class Part { Weight, MomentumX, MomentumY, MomentumZ, Solves, Evaluations };

    /// The curves of one object.
    struct Object {
        /// Position and velocity, along x, y and z.
        std::array<PathThinner, 3> portraits;
        /// Against time. Its energy is the change since it appeared. A rigid body has no work of its own,
        /// since it shares that with those that it touches, and only a rigid body has a spin and a tilt.
        std::map<ChartKind, Envelope> curves;
        double startEnergy = 0;
        Vec3 fastest = Vec3::Zero(); ///< Its greatest speed along each axis.
    };

    explicit SceneTrace(const SceneRun& start);

    /// A step that it has already seen, before a rewind, is passed over. So is one after a blow-up.
    void add(const SceneRun& run);
    /// Forgets all that came after this state, because it will now go otherwise.
    void cutAfter(const SceneRun& run);

    const Envelope& curve(ChartKind kind) const { return curves_.at(kind); }
    const Envelope& curve(Part part) const { return parts_.at(part); }
    const std::vector<Object>& objects() const { return objects_; }
    const Measurements& start() const { return start_; }
    bool isOutside() const { return isOutside_; }
    double duration() const { return duration_; }
    /// What comes later is an explosion.
    double calmUntil() const { return calmUntil_; }

private:
    void addObjects(const World& world, double t);
    Object newObject(double energy) const;

    Measurements start_;
    bool isOutside_;
    std::int64_t steps_ = -1;
    double duration_ = 0;
    double calmUntil_ = std::numeric_limits<double>::infinity();
    std::map<ChartKind, Envelope> curves_;
    std::map<Part, Envelope> parts_;
    std::size_t budget_; ///< In points, for each curve of an object.
    std::vector<Object> objects_;
};

} // namespace dtlab
