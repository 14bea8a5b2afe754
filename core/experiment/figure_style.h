#pragma once

#include "core/charts/annotation.h"
#include "core/charts/chart_kind.h"

#include <map>
#include <optional>

namespace dtlab {

/// Words in place of a chart's own, and what has been put on it.
struct ChartWords {
    std::optional<Message> title;
    std::optional<Message> xLabel;
    std::optional<Message> yLabel;
    std::vector<ChartAnnotation> annotations;

    bool operator==(const ChartWords&) const = default;
};

/// How an experiment looks when it is exported.
struct FigureStyle {
    std::vector<ChartKind> charts; ///< If empty, the experiment's.
    double width = 1600;
    double height = 900; ///< 0: as tall as the charts need.
    bool inMillimetres = false;
    int dpi = 96;
    double fontSize = 0; ///< In points, of the axes' names. 0: in proportion to the figure.
    int columns = 0;     ///< 0: whatever gives the charts their best shapes.
    std::string theme = "light";
    bool transparent = false;
    bool greyscale = false;
    bool panelMarks = false;
    bool quietExits = false;      ///< No words where a curve leaves the frame.
    std::optional<Message> title; ///< In place of the usual one. It may be empty.
    std::optional<double> moment; ///< Time stops here, rather than at the end.
    double seconds = 0;           ///< That an animation lasts. 0: real time, within reason.
    std::map<ChartKind, ChartWords> words;
    bool serif = false;
    bool showsReference = true;
    bool showsMarkers = true;
    Message names; ///< For the curves in the legend's order, between semicolons. An empty one keeps its own.
    LegendPlace legend = LegendPlace::Above;
    /// The chart that holds a legend that is inside one. By default, the last.
    std::optional<ChartKind> legendIn;

    /// Gives a chart its words and annotations, and takes away what is switched off.
    void applyTo(Chart& chart) const;

    double pixelsOf(double length) const { return inMillimetres ? length / 25.4 * dpi : length; }
    bool operator==(const FigureStyle&) const = default;
};

struct FigurePreset {
    std::string id;
    Message name;
    FigureStyle style; ///< Only its sizes, its title and its panel marks count.
};

const std::vector<FigurePreset>& figurePresets();

} // namespace dtlab
