#include "core/experiment/read_experiment.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/experiment/figure_keys.h"
#include "core/experiment/keywords.h"
#include "core/experiment/layers.h"
#include "core/experiment/read_scene.h"
#include "core/faults/fault.h"
#include "core/language/characters.h"
#include "core/language/parser.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Applies one layer after another to an experiment.
class ExperimentReader {
public:
    ExperimentReader(const FileLoader& loader, bool isScene) : loader_(loader)
    {
        if (isScene)
            experiment_.scene.emplace();
    }

    void read(const Layer& layer)
    {
        Stepping stepping;
        const std::vector<Key> subjectKeys =
            experiment_.scene ? sceneKeys(in_, *experiment_.scene, experiment_.view)
                              : modelKeys() + methodKeys(layer.inherited) + numericalKeys(stepping);
        in_.table(layer.table, commonKeys() + timingKeys(stepping) + subjectKeys);
        experiment_.stepping.overrideWith(stepping);
    }

    Result<Experiment> finish(const std::string& system)
    {
        experiment_.model.system = system;
        return in_.finish(experiment_);
    }

private:
    std::vector<Key> commonKeys()
    {
        return {
            in_.format(keywords::experimentFormat),
            in_.key("title", experiment_.title),
            in_.key("summary", experiment_.summary),
            {"system", [](const Node&) {}}, // Already laid underneath, as a layer of its own.
            {"scene", [](const Node&) {}},
            {"faults", [this](const Node& node) { readFaults(node); }},
            {"charts",
             [this](const Node& node) {
                 experiment_.charts.clear();
                 experiment_.figure.charts.clear();
                 for (const Node& item : Reader::list(node))
                     experiment_.charts.push_back(readChartKind(in_, item, experiment_));
             }},
            {"figure", [this](const Node& node) { readFigure(in_, node, experiment_); }},
        };
    }

    std::vector<Key> timingKeys(Stepping& stepping)
    {
        return {
            {"dt",
             [&](const Node& node) {
                 for (const Node& item : Reader::list(node))
                     stepping.dt.push_back(in_.number(item, positive));
             }},
            {"duration", [&](const Node& node) { stepping.duration = in_.number(node, notNegative); }},
            {"steps",
             [&](const Node& node) {
                 if (stepping.duration)
                     in_.fail(phrase("Give either “steps” or “duration”, not both."), node);
                 stepping.steps = in_.wholeNumber(node, 0, limits::steps);
             }},
        };
    }

    std::vector<Key> numericalKeys(Stepping& stepping)
    {
        return {
            {"tolerance", [&](const Node& node) { stepping.tolerance = in_.number(node, {1e-15, 1}); }},
            {"precision",
             [&](const Node& node) {
                 stepping.precision = static_cast<Precision>(in_.choice(node, keywords::precisions()));
             }},
            {"direction",
             [&](const Node& node) {
                 stepping.direction = static_cast<Direction>(in_.choice(node, keywords::directions()));
             }},
        };
    }

    std::vector<Key> modelKeys()
    {
        Model& model = experiment_.model;
        return {
            {"equations", [&](const Node& node) { model.equations = equations(node); }},
            {"exact", [&](const Node& node) { model.exact = equations(node); }},
            {"event",
             [&](const Node& node) {
                 model.jumps.clear();
                 for (const Node& item : Reader::list(node))
                     model.jumps.push_back(jump(item));
             }},
            in_.key("plot", model.plot),
            {"plane",
             [&](const Node& node) {
                 const auto [x, y] = twoExpressions(node);
                 model.plane = {x, y};
             }},
            {"about",
             [this](const Node& node) {
                 for (const Node& entry : in_.entries(node))
                     readAbout(entry);
             }},
            {"animation", [this](const Node& node) { readAnimation(node); }},
        };
    }

    std::vector<Key> methodKeys(bool inherited)
    {
        return {
            {"set", [this, inherited](const Node& node) { readValues(node, experiment_.values, inherited); }},
            {"methods",
             [this](const Node& node) {
                 std::vector<Method> methods;
                 for (const Node& item : Reader::list(node))
                     methods.push_back(method(item));
                 experiment_.setMethods(methods);
             }},
            {"run",
             [this](const Node& node) {
                 experiment_.runs.clear();
                 for (const Node& item : Reader::list(node))
                     readRun(item);
             }},
            in_.key("equal_cost", experiment_.equalCost),
            in_.key("split", experiment_.split),
            in_.key("show_from", experiment_.showFrom, notNegative),
        };
    }

    void readFaults(const Node& node)
    {
        experiment_.faults.clear();
        for (const Node& item : Reader::list(node)) {
            const Fault* fault = in_.take(faultNamed(in_.text(item), item.place));
            if (fault && !experiment_.scene)
                in_.fail(phrase("Faults are mistakes in the engine, so they need a scene, not equations."),
                         item);
            if (fault && std::ranges::count(experiment_.faults, fault->id) == 0)
                experiment_.faults.push_back(fault->id);
            if (const Result<Pipeline> pipeline = pipelineWith(experiment_.faults); !pipeline)
                in_.fail(pipeline.error(), item);
        }
    }

    std::vector<Equation> equations(const Node& node)
    {
        std::vector<Equation> all;
        for (const Node& item : Reader::list(node))
            std::ranges::move(in_.take(parseEquations(in_.text(item), item.place)), std::back_inserter(all));
        return all;
    }

    Jump jump(const Node& table)
    {
        Jump result{.place = table.place};
        in_.table(table, {in_.key("when", result.when), {"set", [&](const Node& node) {
                                                             for (const Node& entry : in_.entries(node))
                                                                 result.gives.emplace_back(entry.key,
                                                                                           in_.text(entry));
                                                         }}});
        in_.require(table, "when");
        in_.require(table, "set");
        return result;
    }

    std::array<std::string, 2> twoExpressions(const Node& node)
    {
        std::vector<std::string> texts = in_.texts(node);
        if (texts.size() != 2)
            in_.fail(phrase("“%1” must be a list of two expressions.").arg(node.key), node);
        texts.resize(2);
        return {texts[0], texts[1]};
    }

    void readAbout(const Node& entry)
    {
        About& about = experiment_.model.about[nameKey(entry.key)];
        const Key range{"range", [&](const Node& node) { about.range = readRange(in_, node); }};
        about.name = in_.wordsAmong(entry, {in_.key("unit", about.unit), range}, about.name);
    }

    void readAnimation(const Node& table)
    {
        Animation animation;
        in_.table(table, {{"kind",
                           [&](const Node& node) {
                               animation.kind =
                                   static_cast<Animation::Kind>(in_.choice(node, keywords::animations()));
                           }},
                          {"points", [&](const Node& node) {
                               for (const Node& point : Reader::list(node))
                                   animation.points.push_back(twoExpressions(point));
                           }}});
        if (animation.points.empty())
            in_.fail(phrase("The key “%1” is missing.").arg("points"), table);
        experiment_.model.animation = animation;
    }

    void readValues(const Node& table, std::vector<Assignment>& values, bool inherited)
    {
        for (const Node& entry : in_.entries(table))
            values.push_back({entry.key, in_.number(entry), entry.place, inherited});
    }

    void readRun(const Node& table)
    {
        Variation run;
        in_.table(table, timingKeys(run.stepping) + numericalKeys(run.stepping) +
                             std::vector<Key>{
                                 {"method", [&](const Node& node) { run.method = method(node); }},
                                 {"set", [&](const Node& node) { readValues(node, run.values, false); }},
                                 in_.key("label", run.label)});
        experiment_.runs.push_back(run);
    }

    /// An id, a tableau or a rule written in place, or the path of a file with one.
    Method method(const Node& node)
    {
        if (node.kind == Node::Kind::Table)
            return in_.take(readMethod(node, "method"));
        const std::string path = in_.text(node);
        if (!loader_ || path.find_first_of("./\\") == std::string::npos)
            return in_.take(shippedMethod(path, node.place));
        return in_.take(loader_(path, node.place).and_then([&](const std::string& text) {
            return readMethodFile(text, path);
        }));
    }

    const FileLoader& loader_;
    Reader in_;
    Experiment experiment_;
};

Result<Experiment> shippedExperiment(const std::string& key, const std::string& id)
{
    return readExperiment({Node{.items = {{.kind = Node::Kind::Text, .key = key, .text = id}}}});
}

} // namespace

Result<Experiment> readExperiment(std::vector<Node> layers, const FileLoader& loader)
{
    return stackLayers(std::move(layers)).and_then([&](const Stack& stack) {
        ExperimentReader reader(loader, stack.isScene);
        for (const Layer& layer : stack.layers)
            reader.read(layer);
        return reader.finish(stack.system);
    });
}

Result<Experiment> readExperiment(std::string_view text, const std::string& source, const FileLoader& loader)
{
    return parseToml(text, source).and_then([&](Node file) {
        return readExperiment({std::move(file)}, loader);
    });
}

Result<Experiment> systemExperiment(const std::string& id)
{
    return shippedExperiment("system", id);
}

Result<Experiment> sceneExperiment(const std::string& id)
{
    return shippedExperiment("scene", id);
}

Range readRange(Reader& reader, const Node& node, Bounds bounds)
{
    const std::vector<double> ends = reader.numbers(node, 2, bounds);
    if (ends[0] >= ends[1])
        reader.fail(phrase("“%1” must go from a smaller number to a larger one.").arg(node.key), node);
    return {ends[0], ends[1]};
}

} // namespace dtlab
