#pragma once

#include "core/base/progress.h"
#include "core/charts/chart.h"
#include "core/experiment/experiment.h"
#include "core/language/compiler.h"

// A chart on which the learner answers, by placing a point or by sketching a curve.

namespace dtlab {

/// The experiment's first chart of this kind, run to its end.
Result<Chart> finishedChart(const Experiment& experiment, ChartKind kind, const Progress& progress = {});

/// With its axes, but with nothing that a method or the engine has drawn on it.
Chart blankOf(Chart chart, bool keepsExact);

/// A chart's axes, as a question sees them. Answers are judged in shares of an axis, which is as the eye
/// does.
struct Pad {
    /// A sketch is this many heights, at even places from the left edge to the right.
    static constexpr int columns = 41;

    Range x;
    Range y;
    bool isLogX = false;
    bool isLogY = false;
    /// The heights of the chart's own curve, as shares; NaN where it has none.
    std::array<double, columns> curve{};

    /// `run` counts the chart's curves from 1.
    static Pad of(const Chart& chart, int run);
    /// Stores the pad among a step's measurements, where in() finds it again.
    void addTo(Values& values) const;
    static std::optional<Pad> in(const Values& values);

    Point sharesOf(const Point& point) const;
    Point pointAt(const Point& shares) const;
};

} // namespace dtlab
