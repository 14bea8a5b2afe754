#include "app/asked_experiment.h"
#include "app/check_engines.h"
#include "app/commands.h"
#include "app/json.h"
#include "app/terminal.h"
#include "app/verdicts.h"
#include "core/base/text.h"
#include "core/charts/chart_kind.h"
#include "core/scenes/cures.h"
#include "core/scenes/variants.h"
#include "lessons/engines/engines.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The user's own objects, at the end of their run and at their worst.
struct Meter {
    double time = 0;
    Measurements start;
    Measurements end;
    double deepest = 0;
    double mostStretch = 0;
    std::optional<double> widestGap; ///< None without joints.
    Message run;                     ///< Where there are several, the label of the first, which this is of.
    std::vector<SceneFinding> findings;
    bool isOutside = false; ///< Then causes, cures, and what only an engine's insides could tell are unknown.
};

struct Report {
    std::vector<Verdict> verdicts;
    std::optional<Meter> meter;
};

Result<Meter> meterOf(const SceneSubject& subject, SceneRun run, const Progress& progress)
{
    Meter meter{.start = run.measurements(), .isOutside = run.outside() != nullptr};
    if (!subject.runs.empty())
        meter.run = labelOfRun(subject, 0);
    ProblemWatch watch(run);
    while (watch.follow(run) && goOn(progress, run.shareDone())) {
        meter.deepest = std::max(meter.deepest, run.measurements().penetration);
        meter.mostStretch = std::max(meter.mostStretch, run.measurements().stretch);
        if (!subject.scene.joints.empty())
            meter.widestGap = std::max(meter.widestGap.value_or(0), run.measurements().jointGap);
    }
    meter.time = run.time();
    meter.end = run.measurements();
    if (!run.breakdown().empty())
        return failure(run.breakdown());
    if (meter.isOutside) {
        // An overflow and a pair that passes through are limits of our own engine.
        for (const SceneFinding& finding : sceneFindings(subject, watch.problems()))
            if (finding.problem.kind != Problem::Kind::Overflow &&
                finding.problem.kind != Problem::Kind::PassThrough)
                meter.findings.push_back({finding.problem, finding.message});
        return meter;
    }
    meter.findings =
        subject.runs.empty() ? sceneFindings(subject, watch.problems()) : reviewScene(subject, progress);
    findCures(subject, meter.findings, progress);
    return meter;
}

Result<Report> reportOn(const SceneSubject& subject, const Arguments& arguments)
{
    std::ranges::for_each(subject.remarks, warn);
    Reader steps;
    const Conditions conditions = steps.take(conditionsOf(subject));
    const Engine engine = steps.take(engineWith(subject.faults));
    return steps.finish()
        .and_then([&] { return checkSceneRuns(subject); })
        .and_then([&]() -> Result<std::vector<Verdict>> {
            if (subject.engine)
                return checkEngine(*subject.engine, conditions, arguments);
            return runChecklist(checklist(conditions), engine, terminalProgress());
        })
        .and_then([&](const std::vector<Verdict>& verdicts) -> Result<Report> {
            if (subject.scene.objectCount() == 0 && subject.scene.events.empty())
                return Report{verdicts};
            return SceneRun::of(subject)
                .and_then([&](const SceneRun& start) { return meterOf(subject, start, terminalProgress()); })
                .map([&](const Meter& meter) { return Report{verdicts, meter}; });
        });
}

Json problemAsJson(const SceneFinding& finding)
{
    const auto text = [](const Message& words) { return worded(words).toStdString(); };
    return {{"id", idOf(finding.problem.kind)},
            {"t", finding.problem.time},
            {"message", text(finding.message)},
            {"cause", text(finding.cause)},
            {"cure", finding.cure ? Json(text(finding.cure->text)) : Json()},
            {"advice", finding.cure ? Json() : Json(text(finding.advice))}};
}

void printAsJson(const Report& report)
{
    Json all = verdictsAsJson(report.verdicts);
    if (const std::optional<Meter>& meter = report.meter) {
        all["scene"]["problems"] = Json::array();
        for (const SceneFinding& finding : meter->findings)
            all["scene"]["problems"].push_back(problemAsJson(finding));
        all["meter"] = {{"t", meter->time},
                        {"support", meter->end.support},
                        {"weight", meter->end.weight},
                        {"energy", meter->end.energy()},
                        {"start_energy", meter->start.energy()},
                        {"penetration", meter->end.penetration},
                        {"worst_penetration", meter->deepest},
                        {"stretch", meter->end.stretch},
                        {"worst_stretch", meter->mostStretch},
                        {"gap", meter->end.jointGap},
                        {"worst_gap", meter->widestGap.value_or(0)},
                        {"turnover", meter->end.turnover}};
        for (const char* key : {"support", "weight", "turnover"})
            if (meter->isOutside)
                all["meter"][key] = nullptr;
    }
    print(all.dump(2) + '\n');
}

void printFindings(const Meter& meter)
{
    if (meter.findings.empty())
        printLine(say("No problem is seen in the scene’s %1 s.").arg(amount(meter.time, "")));
    else
        printLine(say("The scene itself goes wrong:"));
    for (const SceneFinding& finding : meter.findings) {
        printLine(QString("  %1  t = %2  %3")
                      .arg(QString::fromStdString(std::string(idOf(finding.problem.kind))),
                           amount(finding.problem.time, "s"), worded(finding.message)));
        if (meter.isOutside)
            continue;
        printLine("      " + say("%1: %2").arg(say("Likely cause"), worded(finding.cause)));
        printLine("      " + (finding.cure ? say("%1: %2").arg(say("Cure, tried on this scene"),
                                                               worded(finding.cure->text))
                                           : worded(finding.advice)));
    }
    printLine({});
}

void printMeter(const Meter& meter)
{
    const auto line = [](ChartKind kind, const QString& text) {
        printLine("  " + say("%1: %2").arg(worded(infoOn(kind).name), text));
    };
    const auto withWorst = [](double now, double worst, const char* unit) {
        return say("%1; at worst %2").arg(amount(now, unit), amount(worst, unit));
    };
    printLine('\n' + (meter.run.empty()
                          ? say("The scene’s own objects, at t = %1:").arg(amount(meter.time, "s"))
                          : say("The objects of the first run (%1), at t = %2:")
                                .arg(worded(meter.run), amount(meter.time, "s"))));
    if (!meter.isOutside)
        line(ChartKind::Support, say("%1; m·g·Δt of the bodies awake is %2")
                                     .arg(amount(meter.end.support, "N·s"), amount(meter.end.weight, "N·s")));
    line(ChartKind::Energy,
         say("%1; at the start %2").arg(amount(meter.end.energy(), "J"), amount(meter.start.energy(), "J")));
    line(ChartKind::Penetration, withWorst(1000 * meter.end.penetration, 1000 * meter.deepest, "mm"));
    line(ChartKind::Stretch, withWorst(100 * meter.end.stretch, 100 * meter.mostStretch, "%"));
    if (meter.widestGap)
        line(ChartKind::JointGap, withWorst(1000 * meter.end.jointGap, 1000 * *meter.widestGap, "mm"));
    if (!meter.isOutside)
        line(ChartKind::Turnover, amount(100 * meter.end.turnover, "%"));
}

void printAsText(const Report& report)
{
    if (report.meter)
        printFindings(*report.meter);
    printVerdicts(report.verdicts);
    if (report.meter)
        printMeter(*report.meter);
}

Result<Exit> checkScene(const Arguments& arguments, SceneSubject subject)
{
    const bool isOutside = !arguments.engines.empty() || !arguments.files.empty();
    if (!isOutside && (arguments.csv || !arguments.inputsFolder.empty()))
        return failure(phrase("This goes with --engine.")
                           .at({!arguments.tableFile.empty() ? "-o"
                                : arguments.csv              ? "--csv"
                                                             : "--save-inputs"}));
    if (isOutside && !subject.faults.empty())
        return failure(phrase("Faults are edits to dtlab’s own engine, so they cannot go with --engine.")
                           .at({"--fault"}));
    if (arguments.csv || !arguments.files.empty() || arguments.engines.size() > 1)
        return conditionsOf(subject).and_then(
            [&](const Conditions& conditions) { return markEngines(arguments, conditions); });
    if (isOutside) {
        const Result<OutsideEngine> engine = engineNamed(arguments.engines.front());
        if (!engine)
            return failure(engine.error());
        subject.engine = *engine;
    }
    return reportOn(subject, arguments).map([&](const Report& report) {
        (arguments.json ? printAsJson : printAsText)(report);
        const bool sceneGoesWrong = report.meter && !report.meter->findings.empty();
        return sceneGoesWrong || std::ranges::any_of(report.verdicts, &Verdict::failed) ? Exit::Failed
                                                                                        : Exit::Done;
    });
}

} // namespace

Result<Exit> checkCommand(const Arguments& arguments)
{
    const Node emptyScene{.items = {{.kind = Node::Kind::List, .key = "box"}}};
    const Message notScene =
        phrase("The checklist tests the engine, so it takes a scene, not equations.").at({arguments.operand});
    return experimentOf(arguments, {emptyScene})
        .and_then([&](const Experiment& experiment) { return experiment.on<SceneSubject>(notScene); })
        .and_then([&](const SceneSubject& subject) { return checkScene(arguments, subject); });
}

} // namespace dtlab
