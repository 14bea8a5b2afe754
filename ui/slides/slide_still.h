#pragma once

#include "ui/export/step_figure.h"
#include "ui/slides/slide_sheet.h"

namespace dtlab {

/// A slide's live part, run to its end; or with its question open, as it stands before it runs. Nothing for a
/// slide that has none. It may be called on any thread.
Result<StepStill> stillOf(const Slide& slide, bool withAnswers, const Progress& progress = {});

/// All of a slide's words at once. Without answers, they end at the first question.
std::vector<SlidePart> partsOnPaper(const Slide& slide, const StepState& state, bool withAnswers);

/// The whole slide as a page of `wideSlide`. Returns false if a formula was not ready.
bool paintStill(QPainter& painter, const Kit& kit, const Slide& slide, StepStill still, bool withAnswers,
                const QString& place);

} // namespace dtlab
