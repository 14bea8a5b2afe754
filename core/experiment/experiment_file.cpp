#include "core/experiment/experiment_file.h"

#include "core/catalogue/catalogue.h"
#include "core/charts/study.h"
#include "core/experiment/figure_keys.h"
#include "core/experiment/layers.h"
#include "core/faults/fault.h"
#include "core/files/write_toml.h"
#include "core/scenes/edit_scene.h"
#include "core/scenes/object_keys.h"
#include "core/scenes/scene_keys.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace dtlab {
namespace {

constexpr int experimentFormat = 1;

/// All the keys of a file: those of every experiment, around those of its subject. The charts are listed just
/// before the key `afterCharts`.
Fields fileFields(Appearance& appearance, bool isScene, const std::string& system, Fields subject,
                  const char* afterCharts)
{
    const auto ignore = [](Reader&, const Node&) {}; // stackLayers() has laid what it names underneath.
    Field charts = chartsField(appearance.charts, isScene);
    charts.read = [&, read = charts.read](Reader& in, const Node& node) {
        appearance.figure.charts.clear();
        read(in, node);
    };
    subject.insert(std::ranges::find(subject, afterCharts, &Field::name), charts);
    return Fields{{"format", [](Reader& in, const Node& node) { in.format(experimentFormat).read(node); },
                   [] { return nodeOf(experimentFormat); }},
                  field("title", appearance.title).onlyIf(!appearance.title.empty()),
                  field("summary", appearance.summary).onlyIf(!appearance.summary.empty() && system.empty()),
                  Field{"system", ignore, [system] { return nodeOf(system); }}.onlyIf(!system.empty()),
                  {"scene", ignore}} +
           std::move(subject) +
           Fields{section("figure", [&, isScene] { return figureFields(appearance, isScene); })};
}

Fields fileFields(SceneExperiment& experiment, const FileLoader& /*loader*/ = {}, bool /*inherited*/ = false)
{
    return fileFields(experiment, true, {}, sceneFields(experiment), "faults");
}

Fields fileFields(EquationExperiment& experiment, const FileLoader& loader = {}, bool inherited = false)
{
    const auto refuseFaults = [](Reader& in, const Node& node) {
        for (const Node& item : Reader::list(node))
            if (in.take(faultNamed(in.text(item), item.place)))
                in.fail(phrase("Faults are mistakes in the engine, so they need a scene, not equations."),
                        item);
    };
    return fileFields(
        experiment, false, experiment.model.system,
        Fields{{"faults", refuseFaults}} + equationFields(experiment, loader, inherited) +
            Fields{field("split", experiment.split).onlyIf(experiment.split),
                   field("show_from", experiment.showFrom, notNegative).onlyIf(experiment.showFrom > 0)},
        "plot");
}

template <class Subject>
Result<Experiment> readLayers(const std::vector<Layer>& layers, ExperimentOn<Subject> experiment,
                              const FileLoader& loader)
{
    Reader in;
    for (const Layer& layer : layers) {
        // A layer's "steps" replace an earlier "duration", so its stepping is read apart, and then laid over.
        Stepping earlier = std::exchange(experiment.stepping, {});
        readFields(in, layer.table, fileFields(experiment, loader, layer.inherited));
        if constexpr (std::is_same_v<Subject, EquationSubject>)
            if (!experiment.stepping.duration && !experiment.stepping.steps &&
                hasEntry(layer.table, "equations"))
                experiment.stepping.duration = experiment.statedDuration();
        earlier.overrideWith(experiment.stepping);
        experiment.stepping = earlier;
    }
    if constexpr (std::is_same_v<Subject, SceneSubject>)
        experiment.remarks = in.remarks();
    return in.finish(Experiment(experiment));
}

template <class Subject>
Result<ExperimentOn<Subject>> shippedExperiment(const std::string& key, const std::string& id)
{
    return readExperiment({Node{.items = {{.kind = Node::Kind::Text, .key = key, .text = id}}}})
        .and_then([](const Experiment& experiment) { return experiment.on<Subject>(); });
}

} // namespace

Result<Experiment> readExperiment(std::vector<Node> layers, const FileLoader& loader)
{
    return stackLayers(std::move(layers)).and_then([&](const Stack& stack) {
        return stack.isScene
                   ? readLayers(stack.layers, SceneExperiment{{}, {.shipped = stack.shipped}}, loader)
                   : readLayers(stack.layers, EquationExperiment{{}, {.model = {stack.shipped}}}, loader);
    });
}

Result<Experiment> readExperiment(std::string_view text, const std::string& source, const FileLoader& loader)
{
    return parseToml(text, source).and_then([&](Node file) {
        return readExperiment({std::move(file)}, loader);
    });
}

Result<Node> keysOf(const Experiment& experiment)
{
    return experiment.visit(
        [](SceneExperiment onScene) -> Result<Node> { return tableOf(fileFields(onScene)); },
        [](EquationExperiment onEquations) {
            return makePlan(onEquations).map([&](const Plan& plan) {
                plan.spellOut(onEquations);
                onEquations.charts = chartsFor(plan, onEquations);
                return tableOf(fileFields(onEquations));
            });
        });
}

Result<std::string> writeExperiment(const Experiment& experiment, const std::string& within)
{
    return keysOf(experiment).map([&](const Node& keys) { return writeToml(keys, within); });
}

const Field* labelledField(const std::string& key)
{
    static SceneSubject sample;
    static const Fields all = [] {
        for (const Keyword<ObjectKind>& kind : objectKinds())
            insertObject(sample, kind.value);
        Fields fields = steppingFields(sample.stepping) + settingFields(sample.scene);
        for (int object = 0; object < sample.scene.objectCount(); ++object)
            fields = std::move(fields) + objectFields(sample.scene, object);
        return fields;
    }();
    const auto found = std::ranges::find(all, key, &Field::name);
    return found == all.end() || found->label.empty() ? nullptr : &*found;
}

Result<EquationExperiment> systemExperiment(const std::string& id)
{
    return shippedExperiment<EquationSubject>("system", id);
}

Result<SceneExperiment> sceneExperiment(const std::string& id)
{
    return shippedExperiment<SceneSubject>("scene", id);
}

SceneExperiment showcaseOf(const std::string& fault)
{
    SceneExperiment experiment =
        readExperiment(showcaseText(fault), fault).value().on<SceneSubject>().value();
    experiment.title = faultNamed(fault).value()->name;
    experiment.faults = {fault};
    experiment.shipped = fault;
    return experiment;
}

} // namespace dtlab
