#include "ui/slides/slide_still.h"

#include "ui/text/language.h"

#include <QPainter>

namespace dtlab {

Result<StepStill> stillOf(const Slide& slide, bool withAnswers, const Progress& progress)
{
    if (!slide.lesson)
        return StepStill{};
    const bool asks = !ownTextOf(slide, currentLanguage()).answerPresses.empty();
    return stillOfStep(slide.lesson->steps[slide.step], slide.lesson->page(slide.step, currentLanguage()),
                       {.reveal = withAnswers ? Reveal::Answers : Reveal::Nothing, .isAskedAbout = asks},
                       progress);
}

std::vector<SlidePart> partsOnPaper(const Slide& slide, const StepState& state, bool withAnswers)
{
    const SlideText text = ownTextOf(slide, currentLanguage());
    std::vector<SlidePart> parts = text.partsAfter(
        withAnswers || text.answerPresses.empty() ? text.presses : text.answerPresses.front() - 1);
    std::erase_if(parts, [](const SlidePart& part) { return !part.isShown; });
    std::ranges::move(stepParts(slide, state, Medium::Paper, {}, currentTranslator()),
                      std::back_inserter(parts));
    return parts;
}

bool paintStill(QPainter& painter, const Kit& kit, const Slide& slide, StepStill still, bool withAnswers,
                const QString& place)
{
    const SlideSheet sheet(kit, slide, partsOnPaper(slide, still.state, withAnswers), wideSlide,
                           Medium::Paper);
    sheet.paint(painter, place);
    if (still.figure.charts.empty())
        return !sheet.hasPendingFormulas();
    const QRectF room = sheet.liveRoom() - QMarginsF(4, 0, 10, 8);
    still.figure.sharpness = std::min(1.0, painter.deviceTransform().m11());
    still.figure.experiment.figure.theme = kit.theme.id == "dark" ? "dark" : "light";
    painter.save();
    painter.translate(room.topLeft());
    if (const std::optional<Inset> inset = insetOf(std::move(still.figure), room.size(), 14, *kit.typesetter))
        inset->paint(painter);
    painter.restore();
    return !sheet.hasPendingFormulas();
}

} // namespace dtlab
