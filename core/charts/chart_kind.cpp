#include "core/charts/chart_kind.h"

#include "core/charts/area_chart.h"
#include "core/charts/convergence_charts.h"
#include "core/charts/motion_charts.h"
#include "core/charts/stability_chart.h"
#include "core/charts/step_chart.h"
#include "core/engine/measurements.h"

#include <algorithm>
#include <stdexcept>

namespace dtlab {

const std::vector<ChartInfo>& chartKinds()
{
    using enum ChartKind;
    using M = const Measurements&;
    constexpr double wide = 3.2;
    constexpr double usual = 1.7;
    constexpr double squarish = 1.15;
    constexpr double logLog = 1.35;
    constexpr bool needsStep = true;
    constexpr bool internal = true;
    const auto ofScene = [](ChartKind kind, const char* id, const Message& name, const Message& summary,
                            const SceneQuantity& quantity) {
        return ChartInfo{.kind = kind, .id = id, .name = name, .summary = summary, .quantity = quantity};
    };

    static const std::vector<ChartInfo> kinds{
        {Time, "time", phrase("Over time"), phrase("A variable against time"), wide,
         [](StudyRuns& runs) { return std::vector{timeChart(runs)}; }, NeedsPlot},
        {Phase, "phase", phrase("Phase space"), phrase("Velocity against position"), squarish,
         [](StudyRuns& runs) { return std::vector{phaseChart(runs)}; }, NeedsPlane},
        {Energy, "energy", phrase("Energy"), phrase("Energy against time"), usual,
         [](StudyRuns& runs) { return std::vector{energyChart(runs)}; }, NeedsEnergy,
         SceneQuantity{phrase("change"), "J", [](M m) { return m.energy(); }, 1e-3}},
        {EnergyError, "energy-error", phrase("Energy error"),
         phrase("The relative change of energy, on a log axis"), usual,
         [](StudyRuns& runs) { return std::vector{energyErrorChart(runs)}; }, NeedsEnergy},
        {Error, "error", phrase("Error"), phrase("Distance from the true solution against time"), usual,
         [](StudyRuns& runs) { return std::vector{errorChart(runs)}; }, NeedsError},
        {Convergence, "convergence", phrase("Convergence"),
         phrase("Error against step size, with fitted slopes"), logLog,
         [](StudyRuns& runs) { return std::vector{convergenceChart(Convergence, runs)}; }},
        {WorkPrecision, "work-precision", phrase("Work and precision"),
         phrase("Error against force evaluations"), logLog,
         [](StudyRuns& runs) { return std::vector{convergenceChart(WorkPrecision, runs)}; }},
        {Stability, "stability", phrase("Stability"),
         phrase("Stability regions, with the system’s λ·Δt marked"), squarish,
         [](StudyRuns& runs) { return std::vector{stabilityChart(runs.plan)}; }},
        {Area, "area", phrase("Area"), phrase("A blob of starts, carried along"), squarish,
         [](StudyRuns& runs) { return std::vector{areaChart(runs.plan, runs.traces.front().plane)}; },
         NeedsExactPlane},
        {Step, "step", phrase("One step"), phrase("The geometry of a single step"), squarish,
         [](StudyRuns& runs) { return stepCharts(runs.plan); }},

        {Scene, "scene", phrase("3D view"), phrase("The scene itself")},
        {Working, "working", phrase("Formula"),
         phrase("The microscope’s formula, with its numbers filled in"), squarish},
        {Residual, "residual", phrase("Mean error"),
         phrase("The microscope’s solver: its mean error after each iteration")},
        ofScene(Kinetic, "kinetic", phrase("Kinetic energy"), phrase("A scene’s energy of motion"),
                {phrase("energy"), "J", [](M m) { return m.kinetic; }, 1e-6}),
        ofScene(Potential, "potential", phrase("Potential energy"),
                phrase("A scene’s energy of height and of stretch"),
                {phrase("energy"), "J", [](M m) { return m.potential; }, 1e-3}),
        ofScene(ObjectEnergy, "object-energy", phrase("Energy by object"),
                phrase("How each object’s own energy changes"), {phrase("change"), "J", nullptr, 1e-3}),
        ofScene(Spin, "spin", phrase("Spin"), phrase("How fast a rigid body turns"),
                {phrase("spin"), "rad/s", nullptr, 0.1}),
        ofScene(Tilt, "tilt", phrase("Tilt"), phrase("How far a rigid body leans from upright"),
                {phrase("angle"), "°", nullptr, 1}),
        ofScene(Momentum, "momentum", phrase("Momentum"), phrase("The momentum of all that moves"),
                {phrase("momentum"), "kg·m/s", [](M m) { return m.momentum.norm(); }, 1e-3}),
        ofScene(JointGap, "gap", phrase("Joint gap"), phrase("How far the widest joint has come apart"),
                {phrase("gap"), "mm", [](M m) { return 1000 * m.jointGap; }, 0.1}),
        ofScene(Work, "work", phrase("Cost per step"),
                phrase("Constraint solves and force evaluations, counted"),
                {phrase("solves and evaluations"), "",
                 [](M m) { return static_cast<double>(m.work.total()); }, 4, needsStep, internal}),
        ofScene(Penetration, "penetration", phrase("Penetration"),
                phrase("The deepest penetration in a scene"),
                {phrase("depth"), "mm", [](M m) { return 1000 * m.penetration; }, 0.1}),
        ofScene(Stretch, "stretch", phrase("Stretch"), phrase("The worst stretch of any thread of cloth"),
                {phrase("stretch"), "%", [](M m) { return 100 * m.stretch; }, 0.1}),
        ofScene(Contacts, "contacts", phrase("Contacts"), phrase("How many points of contact push"),
                {phrase("number"), "", [](M m) { return 1.0 * m.contacts; }, 4, !needsStep, internal}),
        ofScene(Awake, "awake", phrase("Bodies awake"), phrase("How many bodies are not asleep"),
                {phrase("number"), "", [](M m) { return 1.0 * m.awake; }, 4}),
        ofScene(Support, "support", phrase("Support impulse"),
                phrase("What contacts give the bodies in one step, beside m·g·Δt"),
                {phrase("impulse"), "N·s", [](M m) { return m.support; }, 1e-3, needsStep, internal}),
        ofScene(Turnover, "turnover", phrase("Contact turnover"),
                phrase("The fraction of contact points that are new"),
                {phrase("new points"), "%", [](M m) { return 100 * m.turnover; }, 1, needsStep, internal}),
        ofScene(StepLength, "step-length", phrase("Step length"),
                phrase("How long the engine’s last step was"),
                {phrase("step"), "ms", [](M m) { return 1000 * m.step; }, 0.1, needsStep}),
        ofScene(Room, "room", phrase("Room for contacts"),
                phrase("How many pairs of bodies the buffers can hold"),
                {phrase("pairs"), "", [](M m) { return 1.0 * m.room; }, 4, needsStep, internal}),
    };
    return kinds;
}

const ChartInfo& infoOn(ChartKind kind)
{
    const auto found = std::ranges::find(chartKinds(), kind, &ChartInfo::kind);
    if (found == chartKinds().end())
        throw std::logic_error("A kind of chart has no row in chartKinds().");
    return *found;
}

} // namespace dtlab
