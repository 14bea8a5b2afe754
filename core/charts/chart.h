#pragma once

#include "core/charts/annotation.h"
#include "core/charts/chart_setup.h"

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>

// A chart is plain data. It says what each thing means, and leaves how that looks to whoever draws it.

namespace dtlab {

inline constexpr double always = -std::numeric_limits<double>::infinity();

struct Point {
    double x = 0;
    double y = 0;
    double time = always; ///< When playback reaches it.

    /// A point that is not finite breaks the line.
    bool isGap() const { return !std::isfinite(x) || !std::isfinite(y); }
};

inline constexpr Point gap{std::numeric_limits<double>::quiet_NaN(), 0};

/// A method has the same look in every chart. `variant` tells apart the curves of one method.
struct CurveLook {
    /// The styles from here on are for variables that share a chart, and are no method's.
    static constexpr int firstOfVariables = 1006;

    int style = 0;
    int variant = 0;
    std::optional<std::uint32_t> colour = std::nullopt; ///< As 0xRRGGBB, in place of the style's own.

    bool operator==(const CurveLook&) const = default;
};

struct Series {
    enum class Role {
        Curve,
        Exact,
        Region, ///< Closed loops, parted by gaps and filled.
        Arrows, ///< Pairs of points.
        Guide,  ///< A thin line of construction.
        Dots,
        Crosses,
    };

    Role role = Role::Curve;
    Message label;                 ///< For the legend; may be empty.
    std::optional<CurveLook> look; ///< Without one, it is drawn in a neutral colour.
    std::vector<Point> points;
    bool everyStep = false; ///< Each point is a step of the method, and no step is missing.
    bool isDrawn = false; ///< By a lesson or a learner. It is no method's, and so has no markers and no head.
};

struct Axis {
    Message name;
    std::string symbol;
    std::string unit;
    Range range;
    bool log = false;
    std::optional<Message> title; ///< In place of its name, symbol and unit.
};

/// A few words about a point. The painter finds room for them nearby.
struct Note {
    Point at;
    Message text;
    std::optional<CurveLook> look;
};

struct Chart {
    ChartKind kind = ChartKind::Time;
    Message title;
    Axis x;
    Axis y;
    bool equalAspect = false;
    std::vector<Series> series;
    std::vector<Note> notes;
    bool hasLargeNotes = false;  ///< They name the parts of a construction, which is what it is about.
    bool notesExits = true;      ///< Whether a curve that leaves the frame gets a note too.
    Message caption;             ///< How to read it. A chart with no series shows only this, as the reason.
    std::string tex;             ///< A formula to typeset under it.
    std::optional<Point> handle; ///< What can be dragged: the start in phase space, or λ·dt.
    bool takesAnswer = false;    ///< A lesson asks for something to be drawn on it.
    std::function<Point(double x, double y)> flow; ///< The direction field, where there is one.
    std::vector<ChartAnnotation> annotations;
    bool hasMarkers = true;                  ///< On its curves.
    LegendPlace legend = LegendPlace::Above; ///< Of its own legend, if it has one.

    bool againstTime() const { return x.symbol == "t" && kind != ChartKind::Step; }
};

} // namespace dtlab
