#pragma once

#include "core/base/message.h"

namespace dtlab {

// clang-format off
enum class ChartKind {
    Time, Phase, Energy, Error, Convergence, WorkPrecision, Stability, Area, Step,
    Scene, Kinetic, Potential, Penetration, Stretch, Contacts, Awake, Support, Turnover, StepLength, Room,
};
// clang-format on

struct ChartInfo {
    ChartKind kind;
    std::string id;
    Message name;
    Message summary;
    bool forEquations = false;
    bool forScenes = false;
};

/// In the order of ChartKind.
const std::vector<ChartInfo>& chartKinds();
const ChartInfo& infoOn(ChartKind kind);

} // namespace dtlab
