#include "lessons/model/read_controls.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/checks/check.h"
#include "core/equations/plan.h"
#include "core/faults/fault.h"
#include "core/files/field.h"
#include "core/language/characters.h"

#include <algorithm>

namespace dtlab {
namespace {

std::vector<std::string> readIds(Reader& in, const Node& node, const std::vector<std::string>& known)
{
    if (node.kind == Node::Kind::Text && lowerCase(node.text) == "all")
        return known;
    std::vector<std::string> ids;
    for (const Node& item : Reader::list(node))
        ids.push_back(known[in.choice(item, known)]);
    if (ids.empty())
        in.fail(phrase("“%1” may not be empty.").arg(node.key), node);
    return ids;
}

Message labelForOption(const std::string& id)
{
    if (const Result<Method> method = shippedMethod(id))
        return method->name;
    if (const Result<const Fault*> fault = faultNamed(id))
        return (*fault)->name;
    return id == "none"  ? phrase("None")
           : id == "on"  ? phrase("On")
           : id == "off" ? phrase("Off")
                         : verbatim(id);
}

void readOptions(Reader& in, const Node& node, Control& control)
{
    control.kind = Control::Kind::Choice;
    const bool isLabelled = node.kind == Node::Kind::Table;
    for (const Node& item : isLabelled ? in.entries(node) : Reader::list(node))
        control.options.push_back(isLabelled ? Option{item.key, in.words(item)}
                                             : Option{in.text(item), labelForOption(in.text(item))});
    if (control.options.size() < 2)
        in.fail(phrase("A choice needs at least two options."), node);
    else
        control.start = control.options.front().id;
}

Control readControl(Reader& in, const Node& entry)
{
    Control control{.name = entry.key, .place = entry.place};
    control.log = control.name == "dt" || control.name == "tolerance";
    control.whole = isCountingKey(control.name);
    const auto readTravel = [&](const Node& node) {
        control.range = readRange(in, node, control.log ? positive : Bounds{});
    };
    if (entry.kind != Node::Kind::Table) {
        const auto isWord = [](const Node& item) {
            return item.kind == Node::Kind::Text && !readNumber(item.text);
        };
        if (std::ranges::any_of(entry.items, isWord))
            readOptions(in, entry, control);
        else
            readTravel(entry);
        return control;
    }

    int kinds = 0;
    in.table(entry, {
                        in.key("label", control.label),
                        in.key("unit", control.unit),
                        in.key("log", control.log),
                        in.key("whole", control.whole),
                        in.key("findings", control.showsFindings),
                        {"range",
                         [&](const Node& node) {
                             ++kinds;
                             readTravel(node);
                         }},
                        {"options",
                         [&](const Node& node) {
                             ++kinds;
                             readOptions(in, node, control);
                         }},
                        {"rule",
                         [&](const Node& node) {
                             ++kinds;
                             control.kind = Control::Kind::Rule;
                             control.start = in.text(node);
                         }},
                        {"start",
                         [&](const Node& node) {
                             control.start = control.kind == Control::Kind::Slider
                                                 ? exactText(in.number(node))
                                                 : in.text(node);
                         }},
                    });
    if (kinds != 1)
        in.fail(phrase("A control needs one of: range, options, rule."), entry);
    return control;
}

/// What the experiment has for a key that a slider sets.
Result<double> valueAsIs(const Setup& setup, const Control& slider)
{
    return setup.at({}).and_then([&](const Experiment& experiment) -> Result<double> {
        const Stepping& stepping = experiment.stepping();
        if (slider.name == "tolerance" && stepping.tolerance)
            return *stepping.tolerance;
        if (slider.name == "steps")
            return scheduleOf(stepping).map(
                [](const Schedule& schedule) { return static_cast<double>(schedule.steps); });
        return setup.givenAt({}, experiment).and_then([&](const Values& given) -> Result<double> {
            if (given.contains(nameKey(slider.name)))
                return given.at(nameKey(slider.name));
            if (const Result<Plan> plan = experiment.plan();
                plan && (slider.name == "t" || plan->system->indexOf(slider.name)))
                return plan->system->valueOf(slider.name);
            return failure(phrase("The experiment has no “%1” for this slider to set.")
                               .arg(slider.name)
                               .at(slider.place));
        });
    });
}

} // namespace

bool isCountingKey(const std::string& name)
{
    return name == "steps" || name == "substeps" || name.ends_with("iterations") || name == "most_pairs";
}

void readControls(Reader& in, const Node& table, Setup& setup)
{
    for (const Node& entry : in.entries(table)) {
        Control& control = setup.controls.emplace_back(readControl(in, entry));
        control.fillsBlanks = std::ranges::any_of(
            setup.layers, [&](const Node& layer) { return hasBlank(layer, control.name); });
        control.startsAsIs = control.kind == Control::Kind::Slider && control.start.empty();
        if (control.fillsBlanks && control.startsAsIs)
            in.fail(phrase("The key “%1” is missing.").arg("start"), entry);
        if (control.kind == Control::Kind::Rule && !control.fillsBlanks)
            in.fail(phrase("The experiment must use this rule, as in: methods = [{ rule = \"{{%1}}\" }]")
                        .arg(control.name),
                    entry);
    }
    for (Control& control : setup.controls) {
        if (control.startsAsIs && !in.failed())
            control.start = exactText(in.take(valueAsIs(setup, control)));
        if (!control.reaches(control.start))
            in.fail(phrase("“%1” starts at %2, where the learner could not put it back.")
                        .arg(control.name)
                        .arg(control.start),
                    {.place = control.place});
    }
}

void readGiven(Reader& in, const Node& table, Setup& setup)
{
    for (const Node& entry : in.entries(table)) {
        Control given{.name = entry.key, .kind = Control::Kind::Given, .place = entry.place};
        for (const Node& item : Reader::list(entry))
            given.options.push_back({exactText(in.number(item))});
        if (given.options.size() < 2) {
            in.fail(phrase("A given value needs a list of at least two numbers to be drawn from."), entry);
            return;
        }
        given.start = given.options.front().id;
        given.fillsBlanks =
            std::ranges::any_of(setup.layers, [&](const Node& layer) { return hasBlank(layer, given.name); });
        setup.controls.push_back(std::move(given));
    }
}

Inputs readInputs(Reader& in, const Node& table)
{
    Inputs inputs;
    for (const Node& entry : in.entries(table))
        inputs[entry.key] = joined(in.texts(entry), " ");
    return inputs;
}

std::vector<std::string> readCheckIds(Reader& in, const Node& node)
{
    static const std::vector<std::string> known = idsOf(checklist({}));
    return readIds(in, node, known);
}

std::vector<std::string> readFaultIds(Reader& in, const Node& node)
{
    return readIds(in, node, idsOf(allFaults()));
}

} // namespace dtlab
