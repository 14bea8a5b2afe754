#include "lessons/model/read_measure.h"

#include "core/catalogue/catalogue.h"
#include "core/files/field.h"
#include "lessons/model/read_controls.h"

#include <utility>

namespace dtlab {
namespace {

/// The keys that say what to measure. Exactly one is given.
std::vector<Key> quantityKeys(Reader& in, Measure& measure)
{
    using enum Measure::Kind;
    const auto quantity = [&](std::string name, Measure::Kind kind,
                              const std::function<void(const Node&)>& read) {
        return Key{std::move(name), [&, kind, read](const Node& node) {
                       if (std::exchange(measure.kind, kind) != Derived)
                           in.fail(phrase("A measurement is of one thing only."), node);
                       read(node);
                   }};
    };
    const auto expression = [&](const Node& node) { measure.expression = in.text(node); };
    const auto checks = [&](const Node& node) { measure.ids = readCheckIds(in, node); };
    using enum Measure::Summary;
    const auto ofRows = [&](std::string name, Measure::Summary summary) {
        return quantity(std::move(name), Rows, [&, summary](const Node& node) {
            const bool isComparison = summary == When || summary == Until;
            measure.summary = summary;
            measure.expression = isComparison ? in.take(marginOf(in.text(node), node.place)) : in.text(node);
        });
    };
    return {
        ofRows("last", Last),
        ofRows("min", Min),
        ofRows("max", Max),
        ofRows("mean", Mean),
        ofRows("when", When),
        ofRows("until", Until),
        quantity("find", Order,
                 [&](const Node& node) {
                     measure.kind = in.meaning<Measure::Kind>(
                         node, {{"order", Order}, {"stable-up-to", StableUpTo}, {"finished", Finished}});
                 }),
        quantity("grade", Grade, expression),
        quantity("microscope", Microscope, expression),
        quantity(
            "matches", Matches,
            [&](const Node& node) { measure.ids = {in.take(shippedMethod(in.text(node), node.place)).id}; }),
        quantity("check", Check, checks),
        quantity("failing", Failing, checks),
    };
}

Inputs readReachable(Reader& in, const Node& table, const Setup& setup)
{
    Inputs inputs = readInputs(in, table);
    if (const Result<void> reachable = setup.checkReachable(inputs); !reachable)
        in.fail(reachable.error(), table);
    return inputs;
}

/// In a step that has code: which version of it to measure, in place of the learner's.
void readEngineOf(Reader& in, const Node& node, const Setup& setup, Measure& measure)
{
    const std::map<std::string, std::string> versions =
        setup.code ? setup.code->workedVersions() : std::map<std::string, std::string>();
    std::vector<std::string> names{"ours"};
    for (const auto& [name, script] : versions)
        names.push_back(name);
    const std::string name = names[in.choice(node, names)];
    measure.isOfOurEngine = name == "ours";
    if (!measure.isOfOurEngine)
        measure.at[codeInput] = versions.at(name);
}

} // namespace

Measure readMeasure(Reader& in, const Node& entry, const Setup& setup)
{
    Measure measure{.name = entry.key, .place = entry.place};
    if (entry.kind != Node::Kind::Table) {
        measure.expression = in.text(entry);
        return measure;
    }
    in.table(entry, quantityKeys(in, measure) +
                        std::vector<Key>{
                            in.key("method", measure.method),
                            {"run", [&](const Node& node) { measure.run = in.count(node, 1, 1000); }},
                            in.key("object", measure.object),
                            in.key("from", measure.from, notNegative),
                            {"with",
                             [&](const Node& node) {
                                 measure.with = node;
                                 measure.follows = false;
                             }},
                            {"at",
                             [&](const Node& node) {
                                 measure.at = readReachable(in, node, setup);
                                 measure.follows = false;
                             }},
                            {"engine", [&](const Node& node) { readEngineOf(in, node, setup, measure); }},
                            in.key("follow", measure.follows),
                        });
    if (measure.kind == Measure::Kind::Derived)
        in.fail(
            phrase(
                "A measurement needs one of: last, min, max, mean, when, until, find, grade, matches, check, failing, microscope."),
            entry);
    else if (!measure.with.items.empty())
        in.take(setup.at(measure.at, measure.with));
    return measure;
}

} // namespace dtlab
