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

} // namespace dtlab
