#pragma once

#include "core/charts/hue.h"
#include "core/experiment/experiment.h"
#include "core/files/reader.h"
#include "lessons/model/setup.h"

// What a lesson adds to an experiment's pictures: lines and arrows that go with its text, and things to drag.

namespace dtlab {

/// Which of a step's charts: the first of a kind or, with none, the step's own diagram.
using ChartName = std::optional<ChartKind>;

/// A chart with nothing but axes, for a step to draw on.
struct Diagram {
    Chart frame;
    bool isAlone = false; ///< It takes the place of the experiment's charts.
};

/// Its coordinates are expressions of the step's measurements.
struct Drawing {
    using Pair = std::array<std::string, 2>;

    ChartName chart;
    Series::Role role = Series::Role::Curve;
    std::vector<Pair> points;
    std::optional<Pair> sweep; ///< It is a curve: its one point, as the name s runs between these two.
    Hue hue = Hue::Plain;
    Message label;
    int line = 0;              ///< It appears with this line of the step's derivation, counted from 1.
    bool awaitsAnswer = false; ///< It appears once the step's question has been answered.
    Place place;

    Result<Series> at(Values measured) const;
};

/// Something in a picture that the learner can drag, and the sliders that it moves.
struct Drag {
    enum class Target { Chart, Animation, Object };

    Target target = Target::Chart;
    ChartName chart;
    int object = 0;
    /// Across and up: the name of a slider or, where it cannot move that way, an expression for where it
    /// stays.
    std::array<std::string, 2> coordinates{"0", "0"};
};

struct Drawings {
    std::optional<Diagram> diagram;
    std::vector<Drawing> all;
    std::vector<Drag> drags;

    /// How far the learner has got, which decides what is on show.
    struct Progress {
        int lines = 0;
        bool isAnswered = true;
    };

    /// Adds the diagram and the drawings. A chart that is still hidden, and so has no series, gets none.
    void addTo(std::vector<Chart>& charts, const Values& measured, Progress progress) const;
    /// Where that chart is among those that addTo() has been given.
    std::optional<std::size_t> indexOf(const ChartName& name, const std::vector<Chart>& charts) const;
};

Diagram readDiagram(Reader& in, const Node& table);
Drawing readDrawing(Reader& in, const Node& table);
Drag readDrag(Reader& in, const Node& table, const Setup& setup);

} // namespace dtlab
