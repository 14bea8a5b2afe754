#include "ui/export/figure_looks.h"

#include "ui/charts/legend.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"

#include <ranges>

namespace dtlab {
namespace {

/// The chart that takes a legend for them all: the one that is named, or else the last that has curves.
const Chart* legendHolder(const std::vector<Chart>& charts, std::optional<ChartKind> named)
{
    const Chart* holder = nullptr;
    for (const Chart& chart : charts)
        if (!chart.series.empty() && (!holder || holder->kind != named))
            holder = &chart;
    return holder;
}

/// Of the named curves, each once, in the order of the legend.
std::vector<CurveLook> looksIn(const std::vector<Chart>& charts)
{
    std::vector<CurveLook> looks;
    for (const Chart& chart : charts)
        for (const Series& series : chart.series)
            if (series.look && !series.isDrawn && std::ranges::count(looks, *series.look) == 0)
                looks.push_back(*series.look);
    return looks;
}

void renameCurves(std::vector<Chart>& charts, const Message& names)
{
    const QStringList typed = worded(names).split(QRegularExpression(R"((?<!\\)[;；])"));
    const std::vector<CurveLook> looks = looksIn(charts);
    for (Chart& chart : charts) {
        for (Series& series : chart.series) {
            const auto look = std::ranges::find(looks, series.look);
            if (const QString name = typed.value(look - looks.begin()).trimmed();
                look != looks.end() && !name.isEmpty() && !series.label.empty())
                series.label = verbatim(name.toStdString());
        }
    }
}

} // namespace

Theme themeOf(const Figure& figure)
{
    const FigureStyle& style = figure.experiment.figure;
    Theme theme = style.serif ? inSerif(themeNamed(style.theme).value()) : themeNamed(style.theme).value();
    theme.detail = 5; // As from a screen to 600 dpi.
    return style.greyscale ? inGrey(theme, looksIn(figure.charts)) : theme;
}

bool hasOwnLegends(const Figure& figure)
{
    return figure.world && !needSharedLegend(figure.charts);
}

std::vector<Chart> styledCharts(const Figure& figure)
{
    const FigureStyle& style = figure.experiment.figure;
    const bool marksPanels = style.panelMarks && figure.charts.size() > 1;
    std::vector<Chart> charts = figure.charts;
    renameCurves(charts, style.names);
    const Chart* holder = legendHolder(charts, style.legendIn);
    for (int panel = 0; Chart & chart : charts) {
        if (chart.kind == ChartKind::Scene && !marksPanels && !figure.inspection)
            chart.title = {};
        style.applyTo(chart);
        // Where each curve has a chart of its own, no one chart could name them all.
        const bool holds = hasOwnLegends(figure) || (holder && chart.kind == holder->kind);
        if (style.legend != LegendPlace::Below)
            chart.legend = holds || style.legend == LegendPlace::Above ? style.legend : LegendPlace::None;
        if (marksPanels)
            chart.title = verbatim(QString("(%1) %2")
                                       .arg(QChar('a' + panel++ % 26), worded(chart.title))
                                       .trimmed()
                                       .toStdString());
    }
    return charts;
}

Message texMistakeIn(const Figure& figure, Typesetter& typesetter)
{
    std::vector<std::optional<Message>> texts{figure.experiment.figure.title.value_or(figure.title),
                                              figure.experiment.figure.names};
    for (const auto& [kind, words] : figure.experiment.figure.words) {
        texts.insert(texts.end(), {words.title, words.xLabel, words.yLabel});
        std::ranges::transform(words.annotations, std::back_inserter(texts), &ChartAnnotation::text);
    }
    if (const auto* subject = std::get_if<EquationSubject>(&figure.experiment.subject))
        for (const Variation& run : subject->runs)
            texts.emplace_back(run.label);
    for (const std::optional<Message>& text : texts)
        if (const Lettering lettering(worded(text.value_or(Message())), {}, &typesetter);
            !lettering.mistake().empty())
            return lettering.mistake();
    return {};
}

} // namespace dtlab
