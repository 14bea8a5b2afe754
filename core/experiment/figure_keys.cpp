#include "core/experiment/figure_keys.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/experiment/annotation_keys.h"
#include "core/files/write_toml.h"
#include "core/files/writer.h"

#include <algorithm>

namespace dtlab {
namespace {

void applyPreset(const FigureStyle& preset, FigureStyle& style)
{
    style.width = preset.width;
    style.height = preset.height;
    style.inMillimetres = preset.inMillimetres;
    style.dpi = preset.dpi;
    style.fontSize = preset.fontSize;
    style.panelMarks = preset.panelMarks;
    // A title that someone has typed stays.
    if (!style.title || style.title->empty())
        style.title = preset.title;
}

/// As in 1600x900, 86x65mm, or 86mm for a width alone.
void readSize(Reader& in, const Node& node, FigureStyle& style)
{
    std::u32string text = decodeUtf8(lowerCase(in.text(node)));
    style.inMillimetres = text.find(U"mm") != std::u32string::npos;
    for (const char32_t* unit : {U"mm", U"px"})
        for (std::size_t at = text.find(unit); at != std::u32string::npos; at = text.find(unit))
            text.erase(at, 2);
    std::ranges::replace_if(text, [](char32_t c) { return c == U'×' || c == U'*'; }, U'x');
    const std::vector<std::string> sides = split(encodeUtf8(text), 'x');
    if (sides.empty() || sides.size() > 2 ||
        text.find_first_not_of(U"0123456789.,x -") != std::u32string::npos) {
        in.fail(phrase("Write the size as in 1600x900, 86x65mm or 86mm."), node);
        return;
    }
    const auto side = [&](const std::string& typed) {
        const Node number{.kind = Node::Kind::Text, .key = node.key, .text = typed, .place = node.place};
        constexpr int smallestSide = 16;
        return style.inMillimetres ? in.number(number, {5, 1e4})
                                   : in.count(number, smallestSide, limits::imageSide);
    };
    style.width = side(sides[0]);
    style.height = sides.size() == 2 ? side(sides[1]) : 0;
}

std::string sizeText(const FigureStyle& style)
{
    return exactText(style.width) + (style.height > 0 ? 'x' + exactText(style.height) : "") +
           (style.inMillimetres ? "mm" : "");
}

ChartKind readChartKind(Reader& in, const Node& node, bool isScene)
{
    const ChartInfo& info = chartKinds()[in.choice(node, idsOf(chartKinds()))];
    if (isScene && !info.forScenes())
        in.fail(phrase("The chart “%1” is for equations, not for a scene.").arg(info.id), node);
    if (!isScene && !info.forEquations())
        in.fail(phrase("The chart “%1” is for a scene, not for equations.").arg(info.id), node);
    return info.kind;
}

Fields chartFields(AxesChoice& axes, ChartWords& words)
{
    return {field("x", axes.x),
            field("y", axes.y),
            field("log", axes.log),
            field("equal", axes.equal),
            field("title", words.title),
            field("x_label", words.xLabel),
            field("y_label", words.yLabel),
            annotationsField(words.annotations)};
}

/// The table of one chart, such as [figure.phase].
Field chartField(const ChartInfo& chart, Appearance& appearance, bool isScene)
{
    const auto read = [&, isScene](Reader& in, const Node& table) {
        readChartKind(in,
                      {.kind = Node::Kind::Text, .key = "figure", .text = table.key, .place = table.place},
                      isScene);
        readFields(in, table, chartFields(appearance.axes[chart.kind], appearance.figure.words[chart.kind]));
        // An entry that says nothing would make equal experiments differ.
        std::erase_if(appearance.axes, [](const auto& entry) { return entry.second == AxesChoice(); });
        std::erase_if(appearance.figure.words,
                      [](const auto& entry) { return entry.second == ChartWords(); });
    };
    const auto value = [&] {
        const std::map<ChartKind, ChartWords>& all = appearance.figure.words;
        AxesChoice axes = appearance.axesOf(chart.kind);
        ChartWords words = all.contains(chart.kind) ? all.at(chart.kind) : ChartWords();
        return section(chart.id, [&] { return chartFields(axes, words); }).value();
    };
    return {chart.id, read, value};
}

std::string typedAs(const Node& value, const Translator& translator)
{
    if (value.kind == Node::Kind::Flag)
        return tomlFlag(value.flag);
    if (value.key == "annotations")
        return joined(split(tomlValue(value), '\n'), "");
    if (value.kind == Node::Kind::List)
        return joined(Reader().texts(value), ",");
    return Reader().words(value).text(translator);
}

} // namespace

Field chartsField(std::vector<ChartKind>& charts, bool isScene)
{
    const auto read = [&charts, isScene](Reader& in, const Node& node) {
        charts.clear();
        for (const Node& item : Reader::list(node))
            charts.push_back(readChartKind(in, item, isScene));
    };
    const auto ids = [&charts] {
        Node list = listOf({});
        for (const ChartKind kind : charts)
            list.items.push_back(nodeOf(infoOn(kind).id));
        return list;
    };
    return Field{"charts", read, ids}.onlyIf(!charts.empty());
}

Fields figureFields(Appearance& appearance, bool isScene)
{
    FigureStyle& style = appearance.figure;
    const FigureStyle usual;
    const auto unlessUsual = [&]<class T>(const char* name, T FigureStyle::* member, Bounds bounds = {}) {
        return field(name, style.*member, bounds).onlyIf(style.*member != usual.*member);
    };
    Field theme = unlessUsual("theme", &FigureStyle::theme);
    theme.read = [&](Reader& in, const Node& node) {
        const std::vector<std::string> themes{"light", "dark", "projector"};
        style.theme = themes[in.choice(node, themes)];
    };
    Fields fields{
        {"preset",
         [&](Reader& in, const Node& node) {
             applyPreset(figurePresets()[in.choice(node, idsOf(figurePresets()))].style, style);
         }},
        chartsField(style.charts, isScene),
        Field{"size", [&](Reader& in, const Node& node) { readSize(in, node, style); },
              [&] { return nodeOf(sizeText(style)); }}
            .onlyIf(sizeText(style) != sizeText(usual)),
        unlessUsual("dpi", &FigureStyle::dpi, {10, 4800}),
        unlessUsual("font_size", &FigureStyle::fontSize, {2, 200}),
        unlessUsual("columns", &FigureStyle::columns, {1, 20}),
        theme,
        unlessUsual("transparent", &FigureStyle::transparent),
        unlessUsual("greyscale", &FigureStyle::greyscale),
        unlessUsual("serif", &FigureStyle::serif),
        unlessUsual("reference", &FigureStyle::showsReference),
        unlessUsual("markers", &FigureStyle::showsMarkers),
        unlessUsual("names", &FigureStyle::names),
        field("legend", style.legend, legendPlaces()).onlyIf(style.legend != usual.legend),
        Field{"legend_in",
              [&style, isScene](Reader& in, const Node& node) {
                  style.legendIn = readChartKind(in, node, isScene);
              },
              [&style] {
                  return style.legendIn ? std::optional(nodeOf(infoOn(*style.legendIn).id)) : std::nullopt;
              }},
        unlessUsual("panel_marks", &FigureStyle::panelMarks),
        unlessUsual("quiet_exits", &FigureStyle::quietExits),
        field("moment", style.moment, notNegative),
        unlessUsual("seconds", &FigureStyle::seconds, {0.1, 600}),
        field("title", style.title),
    };
    for (const ChartInfo& chart : chartKinds())
        fields.push_back(chartField(chart, appearance, isScene));
    return fields;
}

FigureEntries figureEntries(Experiment experiment, const Translator& translator)
{
    FigureEntries typed;
    for (const Node& entry : tableOf(figureFields(experiment, experiment.isScene())).items) {
        if (!entry.isSection)
            typed[entry.key] = typedAs(entry, translator);
        for (const Node& ofChart : entry.isSection ? std::span(entry.items) : std::span<const Node>())
            typed[entry.key + '.' + ofChart.key] = typedAs(ofChart, translator);
    }
    return typed;
}

void addFigureEntry(Node& table, const std::string& path, const std::string& text, const Place& place)
{
    if (const std::size_t dot = path.find('.'); dot != std::string::npos) {
        addFigureEntry(table.items.emplace_back(Node{.key = path.substr(0, dot), .place = place}),
                       path.substr(dot + 1), text, place);
        return;
    }
    const Node whole{.kind = Node::Kind::Text, .key = path, .text = text, .place = place};
    Node& entry = table.items.emplace_back(whole);
    if (path != "charts" && path != "x" && path != "y")
        return;
    std::u32string list = decodeUtf8(text);
    std::ranges::replace(list, U'，', U',');
    entry.kind = Node::Kind::List;
    for (const std::string& part : split(encodeUtf8(list), ','))
        entry.items.emplace_back(whole).text = trimmed(part);
}

Result<Experiment> withFigure(Experiment experiment, const FigureEntries& entries)
{
    Node table;
    for (const auto& [path, text] : entries)
        addFigureEntry(table, path, text, {path});
    experiment.figure = {};
    experiment.axes.clear();
    Reader in;
    readFields(in, table, figureFields(experiment, experiment.isScene()));
    return in.finish(experiment);
}

} // namespace dtlab
