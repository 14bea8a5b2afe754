#include "lessons/model/setup.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/equations/plan.h"
#include "core/experiment/experiment_file.h"
#include "core/faults/fault.h"
#include "core/language/characters.h"
#include "core/scenes/scene_keys.h"
#include "lessons/engines/engines.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

/// An option of this id leaves its place in a list empty.
constexpr const char* noneOption = "none";

void fillBlanks(Node& node, const Control& control, const std::string& position)
{
    const std::string blank = "{{" + control.name + "}}";
    const bool inExpression =
        (control.kind == Control::Kind::Slider || control.kind == Control::Kind::Given) && node.text != blank;
    const std::string filling = inExpression ? "(" + position + ")" : position;
    for (std::size_t at = node.text.find(blank); at != std::string::npos;
         at = node.text.find(blank, at + filling.size()))
        node.text.replace(at, blank.size(), filling);

    if (node.kind == Node::Kind::List && position == noneOption)
        std::erase_if(node.items, [&](const Node& item) { return item.text == blank; });
    for (Node& item : node.items)
        fillBlanks(item, control, position);
}

/// The layer by which a control sets the key of its name.
Node layerOf(const Control& control, const std::string& position)
{
    Node entry{.kind = Node::Kind::Text, .key = control.name, .text = position, .place = control.place};
    if (control.name == "method" || control.name == "fault") {
        entry.key += 's';
        return {.items = {{.kind = Node::Kind::List,
                           .key = entry.key,
                           .items = std::vector<Node>(position == noneOption ? 0 : 1, entry)}}};
    }
    if (isSteppingKey(control.name))
        return {.items = {entry}};
    return {.items = {{.key = "set", .items = {entry}, .place = control.place}}};
}

Values settingsOf(Scene scene)
{
    Values values;
    for (const Node& entry : shownTableOf(settingFields(scene)).items)
        if (entry.kind == Node::Kind::Number)
            values[entry.key] = entry.number;
    return values;
}

void addPosition(const Control& control, const std::string& position, Values& values)
{
    if (const Result<double> number = readNumber(position); number && control.kind != Control::Kind::Rule)
        values[nameKey(control.name)] = *number;
    if (control.kind != Control::Kind::Choice)
        return;
    for (const Option& option : control.options) {
        std::string flag = control.name + '_' + option.id;
        std::ranges::replace(flag, '-', '_');
        values[flag] = option.id == position ? 1 : 0;
    }
}

} // namespace

std::string Control::positionIn(const Inputs& inputs) const
{
    const auto found = inputs.find(name);
    return found == inputs.end() ? start : found->second;
}

bool Control::reaches(const std::string& position) const
{
    if (kind != Kind::Slider)
        return kind == Kind::Rule || std::ranges::count(options, position, &Option::id) > 0;
    if (startsAsIs && position == start)
        return true;
    const Result<double> value = readNumber(position);
    return value && range.min <= *value && *value <= range.max && (!whole || *value == std::round(*value));
}

double Control::along(double share) const
{
    const double value =
        log ? range.min * std::pow(range.max / range.min, share) : range.min + share * range.span();
    return std::clamp(whole ? std::round(value) : value, range.min, range.max);
}

Result<Experiment> Setup::at(const Inputs& inputs, const Node& over) const
{
    std::vector<Node> filled = layers;
    for (const Control& each : controls)
        if (!each.fillsBlanks && !(each.startsAsIs && each.positionIn(inputs) == each.start))
            filled.push_back(layerOf(each, each.positionIn(inputs)));
    if (!suspects.empty())
        filled.push_back(layerOf({.name = "fault"}, mysteryFault(mysteryIn(inputs)).id));
    filled.push_back(over);
    for (const Control& each : controls)
        for (Node& layer : filled)
            fillBlanks(layer, each, each.positionIn(inputs));
    Result<Experiment> experiment = readExperiment(std::move(filled));
    if (auto* scene = experiment ? std::get_if<SceneSubject>(&experiment->subject) : nullptr; scene && code)
        scene->engine =
            scriptEngine(inputs.contains(codeInput) ? inputs.at(codeInput) : code->start, code->label);
    return experiment;
}

Result<Values> Setup::givenAt(const Inputs& inputs, const Experiment& experiment) const
{
    Result<Values> given = experiment.visit(
        [](const SceneSubject& subject) -> Result<Values> { return settingsOf(subject.scene); },
        [](const EquationSubject& subject) {
            return makePlan(subject).map([](const Plan& plan) { return plan.system->scope.constants; });
        });
    if (!given)
        return given;
    Values& values = *given;

    for (const Control& each : controls)
        addPosition(each, each.positionIn(inputs), values);
    if (!suspects.empty()) {
        const std::vector<std::string> guesses = listIn(inputs, guessesInput);
        const auto right = std::ranges::count(guesses, mysteryFault(mysteryIn(inputs)).id);
        values["named"] = right > 0 ? 1 : 0;
        values["wrong_guesses"] = static_cast<double>(std::ssize(guesses) - right);
        values["checks_run"] = static_cast<double>(listIn(inputs, checksInput).size());
    }
    return scheduleOf(experiment.stepping()).map([&](const Schedule& schedule) {
        values["dt"] = schedule.meanStep();
        values["duration"] = schedule.duration;
        return values;
    });
}

const Control* Setup::control(const std::string& name) const
{
    const auto found = std::ranges::find(controls, name, &Control::name);
    return found == controls.end() ? nullptr : &*found;
}

bool Setup::hasControls() const
{
    return std::ranges::any_of(controls,
                               [](const Control& each) { return each.kind != Control::Kind::Given; });
}

Result<void> Setup::checkReachable(const Inputs& inputs) const
{
    for (const auto& [name, position] : inputs) {
        const bool ofMystery =
            !suspects.empty() && (name == mysteryInput || name == checksInput || name == guessesInput);
        if (name == codeInput && hasEditor())
            continue;
        if (const Control* found = control(name); !ofMystery && !(found && found->reaches(position)))
            return failure(
                phrase("No slider or choice of this step reaches %1 = %2.").arg(name).arg(position));
    }
    return {};
}

Inputs Setup::drawGiven(std::uint64_t seed) const
{
    Inputs drawn;
    Hash hash;
    for (const Control& each : controls) {
        hash.add(seed);
        hash.add(seed);
        if (each.kind == Control::Kind::Given && seed != 0)
            drawn[each.name] = each.options[hash.value() % each.options.size()].id;
    }
    return drawn;
}

Inputs Setup::startOf(const Inputs& inputs) const
{
    Inputs start = inputs;
    std::erase_if(start, [&](const auto& input) {
        const Control* found = control(input.first);
        return found ? found->kind != Control::Kind::Given : input.first != mysteryInput;
    });
    return start;
}

std::uint64_t Setup::mysteryFrom(std::uint64_t least) const
{
    while (!suspects.empty() && std::ranges::count(suspects, mysteryFault(least).id) == 0)
        ++least;
    return least;
}

std::uint64_t Setup::mysteryIn(const Inputs& inputs) const
{
    const double number = inputs.contains(mysteryInput) ? readNumber(inputs.at(mysteryInput)).value_or(0) : 0;
    return mysteryFrom(static_cast<std::uint64_t>(std::clamp(number, 0.0, 1e15)));
}

std::vector<std::string> listIn(const Inputs& inputs, const std::string& name)
{
    std::vector<std::string> words = split(inputs.contains(name) ? inputs.at(name) : "", ' ');
    std::erase(words, "");
    return words;
}

bool hasBlank(const Node& node, const std::string& name)
{
    return node.text.find("{{" + name + "}}") != std::string::npos ||
           std::ranges::any_of(node.items, [&](const Node& item) { return hasBlank(item, name); });
}

} // namespace dtlab
