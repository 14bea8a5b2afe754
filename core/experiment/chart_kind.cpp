#include "core/experiment/chart_kind.h"

namespace dtlab {

const std::vector<ChartInfo>& chartKinds()
{
    using enum ChartKind;
    static const std::vector<ChartInfo> kinds{
        {Time, "time", phrase("Over time"), phrase("A variable against time"), true, false},
        {Phase, "phase", phrase("Phase space"), phrase("Velocity against position"), true, true},
        {Energy, "energy", phrase("Energy"), phrase("Energy against time"), true, true},
        {Error, "error", phrase("Error"), phrase("Distance from the true solution against time"), true,
         false},
        {Convergence, "convergence", phrase("Convergence"),
         phrase("Error against step size, with fitted slopes"), true, false},
        {WorkPrecision, "work-precision", phrase("Work and precision"),
         phrase("Error against force evaluations"), true, false},
        {Stability, "stability", phrase("Stability"),
         phrase("Stability regions, with the system’s λ·Δt marked"), true, false},
        {Area, "area", phrase("Area"), phrase("A blob of starts, carried along"), true, false},
        {Step, "step", phrase("One step"), phrase("The geometry of a single step"), true, false},
        {Scene, "scene", phrase("3D view"), phrase("The scene itself"), false, true},
        {Kinetic, "kinetic", phrase("Kinetic energy"), phrase("A scene’s energy of motion"), false, true},
        {Potential, "potential", phrase("Potential energy"),
         phrase("A scene’s energy of height and of stretch"), false, true},
        {Penetration, "penetration", phrase("Penetration"), phrase("The deepest overlap in a scene"), false,
         true},
        {Stretch, "stretch", phrase("Stretch"), phrase("The worst stretch of any thread of cloth"), false,
         true},
        {Contacts, "contacts", phrase("Contacts"), phrase("How many points of contact push"), false, true},
        {Awake, "awake", phrase("Bodies awake"), phrase("How many bodies are not asleep"), false, true},
        {Support, "support", phrase("Support impulse"),
         phrase("What contacts give the bodies in one step, beside m·g·Δt"), false, true},
        {Turnover, "turnover", phrase("Contact turnover"), phrase("The share of contact points that are new"),
         false, true},
        {StepLength, "step-length", phrase("Step length"), phrase("How long the engine’s last step was"),
         false, true},
        {Room, "room", phrase("Room for contacts"), phrase("How many pairs of bodies the buffers can hold"),
         false, true},
    };
    return kinds;
}

const ChartInfo& infoOn(ChartKind kind)
{
    return chartKinds()[static_cast<std::size_t>(kind)];
}

} // namespace dtlab
