#pragma once

#include "core/experiment/chart_kind.h"
#include "core/experiment/figure_style.h"
#include "core/experiment/view.h"
#include "core/stepping/schedule.h"
#include "core/stepping/stepper.h"

#include <array>
#include <map>

namespace dtlab {

struct Range {
    double min = 0;
    double max = 1;

    double span() const { return max - min; }
    bool operator==(const Range&) const = default;
};

/// What a name in the equations stands for.
struct About {
    Message name;
    std::string unit;
    std::optional<Range> range; ///< For its slider.
};

/// How to draw a system in motion: a kind of picture, and the points that move in it.
struct Animation {
    enum class Kind { Spring, Height, Rods, Orbit, Trails, Level, Stack, Follow };

    Kind kind = Kind::Trails;
    std::vector<std::array<std::string, 2>> points; ///< Expressions for x and y.
};

/// Equations, and what helps to show them.
struct Model {
    std::string system; ///< The id of the shipped system that this is, if any.
    std::vector<Equation> equations;
    std::vector<Equation> exact;
    std::vector<Jump> jumps;
    std::map<std::string, About> about; ///< By nameKey().
    std::string plot;                   ///< What the time chart shows; if empty, the first variable.
    std::vector<std::string> plane;     ///< The two axes of the phase chart, if not the obvious ones.
    std::optional<Animation> animation;
};

/// How to step. In a Variation, what is left open is taken from the experiment.
struct Stepping {
    std::vector<double> dt;
    std::optional<double> duration; ///< At most one of duration and steps is given.
    std::optional<std::int64_t> steps;
    std::optional<double> tolerance;
    std::optional<Precision> precision;
    std::optional<Direction> direction;

    void overrideWith(const Stepping& other);
};

/// One curve that differs from the rest.
struct Variation {
    std::optional<Method> method; ///< If none, one curve for each of the experiment's methods.
    Stepping stepping;
    std::vector<Assignment> values;
    Message label;
};

/// A chart's axes, where they are not to be chosen automatically.
struct AxesChoice {
    std::optional<Range> x;
    std::optional<Range> y;
    std::optional<bool> log; ///< Of the vertical axis.
};

/// Everything on screen is an Experiment: a small value that can be saved, run without a window, and
/// exported.
struct Experiment {
    Message title;
    Message summary;
    Stepping stepping;
    std::vector<ChartKind> charts; ///< If empty, the usual ones.
    std::map<ChartKind, AxesChoice> axes;
    FigureStyle figure;

    // With equations:
    Model model;
    std::vector<Assignment> values;
    std::optional<std::vector<Method>> methods; ///< If not given, those of the first six that apply.
    std::vector<Variation> runs;                ///< If there are any, they are the curves.
    bool equalCost = false;                     ///< Longer steps for costlier methods.
    bool split = false;                         ///< A phase and an energy chart for each curve.
    double showFrom = 0;                        ///< Charts and playback skip this much time.

    // With a scene:
    std::optional<Scene> scene;
    View view;
    std::vector<std::string> faults;

    /// Sets a parameter or a start value.
    void set(const std::string& name, double value);
    /// Runs that name a method of their own give way.
    void setMethods(std::vector<Method> chosen);
    /// Its style and its axes.
    void takeFigureOf(const Experiment& other);
};

} // namespace dtlab
