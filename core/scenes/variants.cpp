#include "core/scenes/variants.h"

#include "core/base/text.h"
#include "core/files/write_toml.h"
#include "core/files/writer.h"
#include "core/scenes/attachment_keys.h"
#include "core/scenes/edit_scene.h"
#include "core/scenes/object_keys.h"
#include "core/scenes/scene_keys.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Changes every object, spring and joint that has the name of this table, by its keys.
void changeNamed(Reader& in, const Node& keys, Scene& scene)
{
    std::vector<std::string> names;
    const auto isIt = [&](const std::string& name) { return names.emplace_back(name) == keys.key; };
    for (int object = 0; object < scene.objectCount(); ++object)
        if (isIt(scene.object(object).name))
            changeObject(in, keys, scene, object);
    const auto changeIn = [&](auto& attachments) {
        for (auto& attachment : attachments)
            if (!attachment.name.empty() && isIt(attachment.name))
                readAttachment(in, keys, attachment, scene);
    };
    changeIn(scene.springs);
    changeIn(scene.joints);
    if (std::ranges::count(names, keys.key) == 0)
        in.fail(
            withSuggestion(phrase("No object that fits here is named “%1”.").arg(keys.key), keys.key, names),
            keys);
}

SceneSubject applyRun(Reader& in, SceneSubject subject, const SceneVariation& run)
{
    subject.runs.clear();
    subject.stepping.overrideWith({.dt = run.dt});
    subject.faults = run.faults.value_or(subject.faults);
    readFields(in, run.settings, settingFields(subject.scene));
    for (const Node& keys : in.entries(run.changes))
        changeNamed(in, keys, subject.scene);
    return subject;
}

/// A table of the keys whose value in `wanted` is not that in `usual`.
Node differences(const Fields& usual, const Fields& wanted)
{
    const Node before = shownTableOf(usual);
    Node changed = shownTableOf(wanted);
    std::erase_if(changed.items,
                  [&](const Node& entry) { return std::ranges::count(before.items, entry) > 0; });
    // The end of a rope that is a point has a second row in forms, which says that it is tied to nothing.
    const auto repeats = std::ranges::unique(changed.items, {}, &Node::key);
    changed.items.erase(repeats.begin(), repeats.end());
    return changed;
}

/// The keys of the object, spring or joint with this name, as forms show them.
Node keysOfNamed(Scene& scene, const std::string& name)
{
    for (int object = 0; object < scene.objectCount(); ++object)
        if (scene.object(object).name == name)
            return shownTableOf(objectFields(scene, object));
    if (const auto joint = std::ranges::find(scene.joints, name, &JointSpec::name);
        joint != scene.joints.end())
        return shownTableOf(attachmentFields(*joint, scene));
    const auto spring = std::ranges::find(scene.springs, name, &SpringSpec::name);
    return spring == scene.springs.end() ? Node() : shownTableOf(attachmentFields(*spring, scene));
}

/// For a run that changes nothing: the scene's own values of what another run changes.
SceneVariation counterpartOf(const SceneVariation& other, SceneSubject subject)
{
    const auto ownValues = [](Node own, const Node& changed) {
        std::erase_if(own.items, [&](const Node& entry) {
            return std::ranges::count(changed.items, entry.key, &Node::key) == 0;
        });
        return own;
    };
    SceneVariation own{.dt = other.dt.empty() ? other.dt : subject.stepping.dt,
                       .settings = ownValues(shownTableOf(settingFields(subject.scene)), other.settings)};
    for (const Node& keys : other.changes.items)
        own.changes.add(keys.key, ownValues(keysOfNamed(subject.scene, keys.key), keys));
    return own;
}

/// Empty if it changes nothing.
std::string describe(const SceneVariation& variation)
{
    std::vector<std::string> parts = variation.faults.value_or(std::vector<std::string>());
    if (!variation.dt.empty())
        parts.push_back("Δt = " + fractionOrDecimal(variation.dt.front()) +
                        (variation.dt.size() > 1 ? "…" : ""));
    const auto addKeys = [&](const Node& table) {
        for (const Node& entry : table.items)
            parts.push_back(entry.key + " = " +
                            (entry.kind == Node::Kind::Text ? entry.text : tomlValue(entry)));
    };
    addKeys(variation.settings);
    std::ranges::for_each(variation.changes.items, addKeys);
    return joined(parts, ", ");
}

/// A key whose table is kept as it is written, to be read when the run is made.
Field tableField(std::string name, Node& table)
{
    return Field{std::move(name),
                 [&table](Reader& in, const Node& node) {
                     table.items = {in.entries(node).begin(), in.entries(node).end()};
                 },
                 [&table] { return table; }}
        .onlyIf(!table.items.empty());
}

Fields variationFields(SceneVariation& run)
{
    Field faults{"faults",
                 [&run](Reader& in, const Node& node) { faultsField(run.faults.emplace()).read(in, node); },
                 [&run] { return run.faults ? std::optional(nodeOf(*run.faults)) : std::nullopt; }};
    return {field("label", run.label).onlyIf(!run.label.empty()), stepField(run.dt), std::move(faults),
            tableField("set", run.settings), tableField("change", run.changes)};
}

/// Stores in a run every key in which `wanted` differs from the scene. Both must have the same objects.
void setRun(SceneSubject& subject, std::size_t run, SceneSubject wanted)
{
    SceneVariation& variation = subject.runs[run];
    Scene& scene = subject.scene;
    variation.dt = wanted.stepping.dt == subject.stepping.dt ? std::vector<double>() : wanted.stepping.dt;
    variation.faults = wanted.faults == subject.faults ? std::nullopt : std::optional(wanted.faults);
    variation.settings = differences(settingFields(scene), settingFields(wanted.scene));
    variation.changes = {};
    const auto note = [&](const std::string& name, Node keys) {
        if (!keys.items.empty() && !name.empty())
            variation.changes.add(name, std::move(keys));
    };
    for (int object = 0; object < scene.objectCount(); ++object)
        note(scene.object(object).name,
             differences(objectFields(scene, object), objectFields(wanted.scene, object)));
    const auto noteAll = [&](auto& usual, auto& changed, const char* kind) {
        for (std::size_t i = 0; i < usual.size(); ++i) {
            Node keys =
                differences(attachmentFields(usual[i], scene), attachmentFields(changed[i], wanted.scene));
            if (!keys.items.empty() && usual[i].name.empty()) // A run can reach it only by a name.
                usual[i].name = unusedName(scene, kind, static_cast<int>(i) + 1);
            note(usual[i].name, std::move(keys));
        }
    };
    noteAll(scene.springs, wanted.scene.springs, "spring");
    noteAll(scene.joints, wanted.scene.joints, "joint");
}

} // namespace

Result<SceneSubject> runOf(const SceneSubject& subject, std::size_t run)
{
    Reader in;
    SceneSubject changed = applyRun(in, subject, subject.runs[run]);
    if (run > 0 && subject.stepping.steps) { // The steps are the first run's.
        Stepping first = subject.stepping;
        first.overrideWith({.dt = subject.runs.front().dt});
        changed.stepping.overrideWith({.duration = in.take(scheduleOf(first)).duration});
    }
    return in.finish(std::move(changed));
}

Result<std::vector<SceneVariant>> variantsOf(const SceneSubject& subject)
{
    using enum SceneVariant::Role;
    Reader in;
    std::vector<SceneVariant> variants;
    if (const std::optional<OutsideEngine>& engine = subject.engine) {
        const SceneSubject first = subject.runs.empty() ? subject : in.take(runOf(subject, 0));
        variants = {{Run, engine->label, first},
                    {Run, first.faults.empty() ? verbatim("dtlab") : phrase("dtlab, broken"), first}};
        variants.back().subject.engine.reset();
        return in.finish(std::move(variants));
    }
    variants.reserve(subject.runs.size());
    for (std::size_t run = 0; run < subject.runs.size(); ++run)
        variants.push_back({Run, labelOfRun(subject, run), in.take(runOf(subject, run))});
    if (variants.empty() && subject.faults.empty()) {
        variants = {{Alone, {}, subject}};
    } else if (variants.empty()) {
        variants = {{Broken, phrase("Broken"), subject}, {Correct, phrase("Correct"), subject}};
        variants.back().subject.faults.clear();
    }
    return in.finish(std::move(variants));
}

Result<void> changeRun(SceneSubject& subject, std::optional<std::size_t> run,
                       const std::function<Result<void>(SceneSubject&)>& change)
{
    if (!run)
        return change(subject);
    return runOf(subject, *run).and_then([&](SceneSubject wanted) {
        return change(wanted).map([&] { setRun(subject, *run, wanted); });
    });
}

Message labelOfRun(const SceneSubject& subject, std::size_t run)
{
    const SceneVariation& variation = subject.runs[run];
    if (!variation.label.empty())
        return variation.label;
    std::string changes = describe(variation);
    if (changes.empty() && run == 0 && subject.runs.size() > 1)
        changes = describe(counterpartOf(subject.runs[1], subject));
    return changes.empty() ? phrase("Run %1").arg(run + 1) : verbatim(changes);
}

Field runsField(SceneSubject& subject)
{
    Field runs = repeated(
        "run",
        [&subject](Reader& in, const Node& table) {
            readFields(in, table, variationFields(subject.runs.emplace_back()));
            applyRun(in, subject, subject.runs.back()); // For its mistakes.
            if (subject.runs.size() > mostSceneRuns)
                in.fail(phrase("A scene may have at most %1 runs side by side.").arg(mostSceneRuns), table);
        },
        [&subject] { return sectionsOf(subject.runs, variationFields); });
    runs.read = [&subject, read = runs.read](Reader& in, const Node& node) {
        subject.runs.clear();
        read(in, node);
    };
    return runs;
}

} // namespace dtlab
