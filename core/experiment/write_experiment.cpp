#include "core/experiment/write_experiment.h"

#include "core/base/text.h"
#include "core/experiment/figure_keys.h"
#include "core/experiment/keywords.h"
#include "core/experiment/plan.h"
#include "core/experiment/write_scene.h"
#include "core/files/writer.h"

namespace dtlab {
namespace {

using keywords::wordFor;

std::string rangeText(const Range& range)
{
    return tomlNumbers(std::array{range.min, range.max});
}

std::string equationsText(const std::vector<Equation>& equations)
{
    std::vector<std::string> lines;
    lines.reserve(equations.size());
    for (const Equation& equation : equations)
        lines.push_back(equation.value.place.excerpt);
    return tomlTexts(lines);
}

std::string tableauKeys(const Tableau& tableau)
{
    std::vector<std::string> rows;
    rows.reserve(tableau.a.size());
    for (const std::vector<double>& row : tableau.a)
        rows.push_back(tomlNumbers(row));
    return "a = " + tomlList(rows) + ", b = " + tomlNumbers(tableau.b) + ", c = " + tomlNumbers(tableau.c) +
           (tableau.bLower.empty() ? "" : ", b_lower = " + tomlNumbers(tableau.bLower));
}

/// Only of a tableau are the order and symplecticity worked out again on reading.
std::string formulaKeys(const Method& method)
{
    std::string keys = method.formula == Formula::Rule ? "rule = " + tomlText(method.rule.text)
                                                       : "formula = " + tomlText(method.formulaName());
    if (method.order > 0)
        keys += ", order = " + std::to_string(method.order);
    if (method.symplectic)
        keys += ", symplectic = true";
    return keys;
}

std::string methodText(const Method& method)
{
    if (method.shippedIndex >= 0)
        return tomlText(method.id);
    return "{ name = " + tomlWords(method.name) + ", " +
           (method.formula == Formula::Tableau ? tableauKeys(method.tableau) : formulaKeys(method)) + " }";
}

void writeStepping(TomlWriter& out, const Stepping& stepping)
{
    if (!stepping.dt.empty())
        out.entry("dt", stepping.dt.size() == 1 ? tomlNumber(stepping.dt[0]) : tomlNumbers(stepping.dt));
    if (stepping.duration)
        out.entry("duration", tomlNumber(*stepping.duration));
    if (stepping.steps)
        out.entry("steps", std::to_string(*stepping.steps));
    if (stepping.tolerance)
        out.entry("tolerance", tomlNumber(*stepping.tolerance));
    if (stepping.precision)
        out.entry("precision", tomlText(wordFor(*stepping.precision, keywords::precisions())));
    if (stepping.direction)
        out.entry("direction", tomlText(wordFor(*stepping.direction, keywords::directions())));
}

void writeCharts(TomlWriter& out, const std::vector<ChartKind>& charts)
{
    std::vector<std::string> ids;
    ids.reserve(charts.size());
    for (const ChartKind kind : charts)
        ids.push_back(infoOn(kind).id);
    out.entry("charts", tomlTexts(ids));
}

void writeLooks(TomlWriter& out, const Model& model)
{
    if (!model.about.empty())
        out.section("about");
    for (const auto& [name, about] : model.about) {
        std::vector<std::string> parts;
        if (!about.name.empty())
            parts = tomlTranslations(about.name);
        if (!about.unit.empty())
            parts.push_back("unit = " + tomlText(about.unit));
        if (about.range)
            parts.push_back("range = " + rangeText(*about.range));
        out.entry(name, "{ " + joined(parts, ", ") + " }");
    }
    if (!model.animation)
        return;
    std::vector<std::string> points;
    for (const auto& [x, y] : model.animation->points)
        points.push_back(tomlTexts({x, y}));
    out.section("animation");
    out.entry("kind", tomlText(wordFor(model.animation->kind, keywords::animations())));
    out.entry("points", tomlList(points));
}

void writeRun(TomlWriter& out, const Variation& run)
{
    out.section("run", true);
    if (run.method)
        out.entry("method", methodText(*run.method));
    if (!run.label.empty())
        out.entry("label", tomlWords(run.label));
    writeStepping(out, run.stepping);
    std::vector<std::string> values;
    values.reserve(run.values.size());
    for (const Assignment& value : run.values)
        values.push_back(tomlKey(value.name) + " = " + tomlNumber(value.value));
    if (!values.empty())
        out.entry("set", "{ " + joined(values, ", ") + " }");
}

void writeJump(TomlWriter& out, const Jump& jump)
{
    std::vector<std::string> values;
    values.reserve(jump.gives.size());
    for (const auto& [name, value] : jump.gives)
        values.push_back(tomlKey(name) + " = " + tomlText(value));
    out.section("event", true);
    out.entry("when", tomlText(jump.when));
    out.entry("set", "{ " + joined(values, ", ") + " }");
}

void writeEquations(TomlWriter& out, const Plan& plan)
{
    const Experiment& experiment = plan.experiment;
    const Model& model = experiment.model;
    if (model.system.empty())
        out.entry("equations", equationsText(model.equations));
    else
        out.entry("system", tomlText(model.system));
    if (model.system.empty() && !model.exact.empty())
        out.entry("exact", equationsText(model.exact));

    std::vector<std::string> methods;
    methods.reserve(plan.methods.size());
    for (const Method& method : plan.methods)
        methods.push_back(methodText(method));
    out.entry("methods", tomlList(methods));
    writeStepping(out, steppingOf(experiment));
    if (experiment.equalCost)
        out.entry("equal_cost", "true");
    writeCharts(out, plan.charts);
    out.entry("plot", tomlText(plan.plot));
    out.entry("plane", tomlTexts({plan.plane[0], plan.plane[1]}));
    if (experiment.split)
        out.entry("split", "true");
    if (experiment.showFrom > 0)
        out.entry("show_from", tomlNumber(experiment.showFrom));

    out.section("set");
    for (const Assignment& parameter : plan.system->parameters)
        out.entry(parameter.name, tomlNumber(parameter.value));
    for (int i = 0; i < plan.system->size(); ++i)
        out.entry(plan.columns[i], tomlNumber(plan.system->start[i]));
    if (plan.system->startTime != 0)
        out.entry("t", tomlNumber(plan.system->startTime));
    if (model.system.empty())
        writeLooks(out, model);
    for (const Jump& jump : model.jumps)
        writeJump(out, jump);
    for (const Variation& run : experiment.runs)
        writeRun(out, run);
}

} // namespace

Result<std::string> writeExperiment(const Experiment& experiment, const std::string& within)
{
    TomlWriter out(within);
    out.entry("format", std::to_string(keywords::experimentFormat));
    if (!experiment.title.empty())
        out.entry("title", tomlWords(experiment.title));
    if (!experiment.summary.empty() && experiment.model.system.empty())
        out.entry("summary", tomlWords(experiment.summary));

    if (experiment.scene) {
        writeStepping(out, steppingOf(experiment));
        if (!experiment.charts.empty())
            writeCharts(out, experiment.charts);
        out.entry("faults", tomlTexts(experiment.faults));
        writeScene(out, *experiment.scene, experiment.view);
    } else if (const Result<Plan> plan = makePlan(experiment)) {
        writeEquations(out, *plan);
    } else {
        return failure(plan.error());
    }

    writeFigure(out, experiment);
    return out.text();
}

} // namespace dtlab
