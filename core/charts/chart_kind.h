#pragma once

#include "core/base/message.h"

#include <optional>

namespace dtlab {

// clang-format off
enum class ChartKind {
    Time, Phase, Energy, Error, Convergence, WorkPrecision, Stability, Area, Step,
    Scene, Kinetic, Potential, Penetration, Stretch, Contacts, Awake, Support, Turnover, StepLength, Room,
    ObjectEnergy, Momentum, JointGap, Work, Working, Residual, Spin, Tilt, EnergyError,
};
// clang-format on

struct Chart;
struct Measurements;
struct StudyRuns;

/// One of a scene's measurements, in the unit that people read it in.
struct SceneQuantity {
    Message name;
    std::string unit;
    double (*of)(const Measurements&) = nullptr; ///< Null for what only single objects have.
    /// An axis shows at least this much, so that round-off is not magnified into a story.
    double leastSpan = 0;
    bool needsStep = false; ///< It means nothing until a step has been taken.
    /// Positions and velocities do not tell it, so it is unknown of an outside engine.
    bool isInternal = false;
};

/// Which curves must be collected while equations run. A long run is quicker without the others.
enum TraceNeed : unsigned {
    NeedsPlot = 1,
    NeedsPlane = 2,
    NeedsExactPlane = 4,
    NeedsEnergy = 8,
    NeedsError = 16
};

/// All that is known of one kind of chart.
struct ChartInfo {
    ChartKind kind;
    std::string id;
    Message name;
    Message summary;
    double shape = 1.7; ///< The width over the height at which it looks best.

    /// Draws it for equations. Null where it is only for scenes.
    std::vector<Chart> (*draw)(StudyRuns&) = nullptr;
    unsigned needs = 0;
    /// What it shows of a scene, against time.
    std::optional<SceneQuantity> quantity;

    bool forEquations() const { return draw != nullptr; }
    bool forMicroscope() const { return kind == ChartKind::Working || kind == ChartKind::Residual; }
    bool forScenes() const
    {
        return quantity || forMicroscope() || kind == ChartKind::Phase || kind == ChartKind::Scene;
    }
};

const std::vector<ChartInfo>& chartKinds();
const ChartInfo& infoOn(ChartKind kind);

} // namespace dtlab
