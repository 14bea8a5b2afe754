#include "core/experiment/annotation_keys.h"

namespace dtlab {
namespace {

ChartAnnotation readAnnotation(Reader& in, const Node& table)
{
    using enum ChartAnnotation::Kind;
    ChartAnnotation annotation;
    int shapes = 0;
    const auto shape = [&](const char* name, ChartAnnotation::Kind kind, auto& place) {
        return Key{name, [&, kind](const Node& node) {
                       ++shapes;
                       annotation.kind = kind;
                       readValue(in, node, place);
                   }};
    };
    in.table(table, {shape("label", Label, annotation.at), shape("mark", Mark, annotation.at),
                     shape("arrow", Arrow, annotation.at), shape("x", VerticalLine, annotation.at[0]),
                     shape("y", HorizontalLine, annotation.at[1]), in.key("from", annotation.from),
                     in.key("text", annotation.text)});
    if (shapes != 1)
        in.fail(phrase("An annotation needs one of: label, mark, arrow, x, y."), table);
    if (annotation.kind == Arrow)
        in.require(table, "from");
    return annotation;
}

Node tableOfAnnotation(const ChartAnnotation& annotation)
{
    Node table;
    switch (annotation.kind) {
    case ChartAnnotation::Kind::Label: table.add("label", nodeOf(annotation.at)); break;
    case ChartAnnotation::Kind::Mark: table.add("mark", nodeOf(annotation.at)); break;
    case ChartAnnotation::Kind::VerticalLine: table.add("x", nodeOf(annotation.at[0])); break;
    case ChartAnnotation::Kind::HorizontalLine: table.add("y", nodeOf(annotation.at[1])); break;
    case ChartAnnotation::Kind::Arrow: table.add("arrow", nodeOf(annotation.at)); break;
    }
    if (annotation.from)
        table.add("from", nodeOf(*annotation.from));
    if (!annotation.text.empty())
        table.add("text", nodeOf(annotation.text));
    return table;
}

} // namespace

Field annotationsField(std::vector<ChartAnnotation>& annotations)
{
    const auto read = [&annotations](Reader& in, const Node& node) {
        // On the command line, the list is one text.
        const Node list =
            node.kind == Node::Kind::Text
                ? entryOrTable(in.take(parseToml("annotations = " + node.text, node.place.source)),
                               "annotations")
                : node;
        annotations.clear();
        for (const Node& item : Reader::list(list))
            annotations.push_back(readAnnotation(in, item));
    };
    const auto value = [&annotations] {
        Node list = listOf({});
        std::ranges::transform(annotations, std::back_inserter(list.items), tableOfAnnotation);
        return list;
    };
    return Field{"annotations", read, value}.onlyIf(!annotations.empty());
}

const Keywords<LegendPlace>& legendPlaces()
{
    using enum LegendPlace;
    static const Keywords<LegendPlace> all{{Above, "above", phrase("above the charts")},
                                           {Below, "below", phrase("below the charts")},
                                           {Curves, "curves", phrase("on the curves")},
                                           {TopLeft, "top-left", phrase("top left")},
                                           {TopRight, "top-right", phrase("top right")},
                                           {BottomLeft, "bottom-left", phrase("bottom left")},
                                           {BottomRight, "bottom-right", phrase("bottom right")},
                                           {None, "none", phrase("nowhere")}};
    return all;
}

} // namespace dtlab
