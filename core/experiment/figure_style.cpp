#include "core/experiment/figure_style.h"

#include "core/charts/chart.h"

namespace dtlab {

void FigureStyle::applyTo(Chart& chart) const
{
    if (const auto own = words.find(chart.kind); own != words.end()) {
        chart.title = own->second.title.value_or(chart.title);
        chart.x.title = own->second.xLabel ? own->second.xLabel : chart.x.title;
        chart.y.title = own->second.yLabel ? own->second.yLabel : chart.y.title;
        chart.annotations = own->second.annotations;
    }
    chart.hasMarkers = showsMarkers;
    chart.notesExits = chart.notesExits && !quietExits;
    // It keeps its place in the list, because a chart with no series at all shows no axes.
    for (Series& series : chart.series)
        if (series.role == Series::Role::Exact && !showsReference)
            series = {.role = Series::Role::Guide};
}

const std::vector<FigurePreset>& figurePresets()
{
    // The widths are the usual ones of a journal with two columns, where the caption stands in for a title.
    const auto paper = [](double millimetres) {
        return FigureStyle{.width = millimetres,
                           .height = 0,
                           .inMillimetres = true,
                           .dpi = 600,
                           .fontSize = 8,
                           .panelMarks = true,
                           .title = Message()};
    };
    static const std::vector<FigurePreset> presets{
        {"slide", phrase("Slide"), {.width = 1920, .height = 1080, .dpi = 144}},
        {"paper", phrase("Paper, one column"), paper(86)},
        {"paper-wide", phrase("Paper, full width"), paper(178)},
        {"web", phrase("Web page"), {.width = 1600, .height = 0, .dpi = 192, .fontSize = 9.5}}};
    return presets;
}

} // namespace dtlab
