#include "core/experiment/figure_keys.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/experiment/read_experiment.h"

#include <algorithm>
#include <set>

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

void readChartKeys(Reader& in, const Node& table, Experiment& experiment)
{
    const ChartKind kind = readChartKind(
        in, {.kind = Node::Kind::Text, .key = "figure", .text = table.key, .place = table.place}, experiment);
    const auto words = [&](std::string name, std::optional<Message> ChartWords::* member) {
        return Key{std::move(name), [&, kind, member](const Node& node) {
                       experiment.figure.words[kind].*member = in.words(node);
                   }};
    };
    in.table(table, {{"x", [&](const Node& node) { experiment.axes[kind].x = readRange(in, node); }},
                     {"y", [&](const Node& node) { experiment.axes[kind].y = readRange(in, node); }},
                     {"log", [&](const Node& node) { experiment.axes[kind].log = in.flag(node); }},
                     words("title", &ChartWords::title),
                     words("x_label", &ChartWords::xLabel),
                     words("y_label", &ChartWords::yLabel)});
}

/// A key that differs from its default, as a file holds it and as a person would type it.
struct FigureEntry {
    std::string chart;
    std::string key;
    std::string toml;
    Message typed;
};

void addStyleEntries(const FigureStyle& style, std::vector<FigureEntry>& entries)
{
    const FigureStyle usual;
    const auto text = [&](const char* key, const std::string& value, bool differs) {
        if (differs)
            entries.push_back({"", key, tomlText(value), verbatim(value)});
    };
    const auto bare = [&](const char* key, const std::string& value, bool differs) {
        if (differs)
            entries.push_back({"", key, value, verbatim(value)});
    };
    std::vector<std::string> ids(style.charts.size());
    std::ranges::transform(style.charts, ids.begin(), [](ChartKind kind) { return infoOn(kind).id; });
    if (!ids.empty())
        entries.push_back({"", "charts", tomlTexts(ids), verbatim(joined(ids, ","))});
    text("size", sizeText(style), sizeText(style) != sizeText(usual));
    bare("dpi", std::to_string(style.dpi), style.dpi != usual.dpi);
    bare("font_size", exactText(style.fontSize), style.fontSize > 0);
    bare("columns", std::to_string(style.columns), style.columns > 0);
    text("theme", style.theme, style.theme != usual.theme);
    bare("transparent", "true", style.transparent);
    bare("greyscale", "true", style.greyscale);
    bare("panel_marks", "true", style.panelMarks);
    bare("quiet_exits", "true", style.quietExits);
    bare("moment", exactText(style.moment.value_or(0)), style.moment.has_value());
    bare("seconds", exactText(style.seconds), style.seconds > 0);
    if (style.title)
        entries.push_back({"", "title", tomlWords(*style.title), *style.title});
}

std::vector<FigureEntry> entriesOf(const Experiment& experiment)
{
    std::vector<FigureEntry> entries;
    addStyleEntries(experiment.figure, entries);
    for (const ChartInfo& chart : chartKinds()) {
        const AxesChoice axes =
            experiment.axes.contains(chart.kind) ? experiment.axes.at(chart.kind) : AxesChoice{};
        for (const auto& [key, range] : {std::pair("x", axes.x), {"y", axes.y}})
            if (range)
                entries.push_back({chart.id, key, tomlNumbers(std::array{range->min, range->max}),
                                   verbatim(exactText(range->min) + ',' + exactText(range->max))});
        if (axes.log)
            entries.push_back({chart.id, "log", tomlFlag(*axes.log), verbatim(tomlFlag(*axes.log))});
        const ChartWords words = experiment.figure.words.contains(chart.kind)
                                     ? experiment.figure.words.at(chart.kind)
                                     : ChartWords{};
        for (const auto& [key, text] :
             {std::pair("title", words.title), {"x_label", words.xLabel}, {"y_label", words.yLabel}})
            if (text)
                entries.push_back({chart.id, key, tomlWords(*text), *text});
    }
    return entries;
}

} // namespace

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

ChartKind readChartKind(Reader& in, const Node& node, const Experiment& experiment)
{
    const ChartInfo& info = chartKinds()[in.choice(node, idsOf(chartKinds()))];
    if (experiment.scene && !info.forScenes)
        in.fail(phrase("The chart “%1” is for equations, not for a scene.").arg(info.id), node);
    if (!experiment.scene && !info.forEquations)
        in.fail(phrase("The chart “%1” is for a scene, not for equations.").arg(info.id), node);
    return info.kind;
}

void readFigure(Reader& in, const Node& table, Experiment& experiment)
{
    FigureStyle& style = experiment.figure;
    const std::vector<std::string> themes{"light", "dark", "projector"};
    std::vector<Key> keys{
        {"preset",
         [&](const Node& node) {
             applyPreset(figurePresets()[in.choice(node, idsOf(figurePresets()))].style, style);
         }},
        {"charts",
         [&](const Node& node) {
             style.charts.clear();
             for (const Node& item : Reader::list(node))
                 style.charts.push_back(readChartKind(in, item, experiment));
         }},
        {"size", [&](const Node& node) { readSize(in, node, style); }},
        {"dpi", [&](const Node& node) { style.dpi = in.count(node, 10, 4800); }},
        in.key("font_size", style.fontSize, {2, 200}),
        {"columns", [&](const Node& node) { style.columns = in.count(node, 1, 20); }},
        {"theme", [&](const Node& node) { style.theme = themes[in.choice(node, themes)]; }},
        in.key("transparent", style.transparent),
        in.key("greyscale", style.greyscale),
        in.key("panel_marks", style.panelMarks),
        in.key("quiet_exits", style.quietExits),
        {"title", [&](const Node& node) { style.title = in.words(node); }},
        {"moment", [&](const Node& node) { style.moment = in.number(node, notNegative); }},
        in.key("seconds", style.seconds, {0.1, 600}),
    };
    for (const ChartInfo& chart : chartKinds())
        keys.push_back({chart.id, [&](const Node& node) { readChartKeys(in, node, experiment); }});
    in.table(table, keys);
}

void writeFigure(TomlWriter& out, const Experiment& experiment)
{
    std::set<std::string> opened;
    for (const FigureEntry& entry : entriesOf(experiment)) {
        if (opened.insert(entry.chart).second)
            out.section(entry.chart.empty() ? "figure" : "figure." + entry.chart);
        out.entry(entry.key, entry.toml);
    }
}

FigureEntries figureEntries(const Experiment& experiment, const Translator& translator)
{
    FigureEntries typed;
    for (const FigureEntry& entry : entriesOf(experiment))
        typed[entry.chart.empty() ? entry.key : entry.chart + '.' + entry.key] = entry.typed.text(translator);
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
    readFigure(in, table, experiment);
    return in.finish(experiment);
}

} // namespace dtlab
