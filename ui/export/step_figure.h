#pragma once

#include "lessons/model/step_charts.h"
#include "lessons/model/transcript.h"
#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

class QPainter;

namespace dtlab {

/// A lesson's step where nothing can be clicked: its figure, which may have no charts, and how far it has
/// got.
struct StepStill {
    Figure figure;
    StepState state;
};

struct StillRequest {
    Reveal reveal = Reveal::Solutions;
    bool isAskedAbout = false; ///< By a slide's own question, which the step knows nothing of.
    Node figureKeys;           ///< A [figure] table over the step's own.
};

/// As the window shows the step. While a question is open, that is without the curves, and a scene at its
/// start.
Result<StepStill> stillOfStep(const LessonStep& step, const Page& page, const StillRequest& request,
                              const Progress& progress);

/// Whether a question on this step cannot be answered without its figure as it stands before the run.
bool isWorthSeeingAtStart(const LessonStep& step);

/// A figure set into a page, in that page's units and without a title of its own.
struct Inset {
    double height = 0;
    std::function<void(QPainter&)> paint;
};

/// With a height of 0, it is as tall as its charts need. `typeSize` is that of the axes' names, unless that
/// would leave them no room. Nothing for a figure with no charts.
std::optional<Inset> insetOf(Figure figure, QSizeF size, double typeSize, Typesetter& typesetter);

} // namespace dtlab
