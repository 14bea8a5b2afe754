#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/experiment/scene_run.h"
#include "ui/text/language.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace dtlab {
namespace {

void printAsJson(const std::vector<Verdict>& verdicts)
{
    using Json = nlohmann::ordered_json;
    Json checks = Json::array();
    for (const Verdict& verdict : verdicts)
        checks.push_back({{"id", verdict.check.id},
                          {"passed", verdict.passed()},
                          {"measured", verdict.measured},
                          {"expected", verdict.check.expected},
                          {"tolerance", verdict.check.tolerance},
                          {"unit", verdict.check.unit}});
    print(Json{{"checks", checks}, {"suspects", Json::array()}}.dump(2) + '\n');
}

void printAsText(const Verdict& verdict)
{
    const Check& check = verdict.check;
    const auto amount = [&](double value) {
        return QString::fromStdString(roundedText(value, 3) + ' ' + check.unit).trimmed();
    };
    printLine(QString("%1  %2  %3")
                  .arg(verdict.passed() ? say("pass") : say("FAIL"),
                       QString::fromStdString(check.id).leftJustified(14),
                       say("%1: %2; expected %3 ± %4")
                           .arg(worded(check.quantity), amount(verdict.measured),
                                QString::number(check.expected), amount(check.tolerance))));
    if (!verdict.passed())
        printLine("      " + worded(check.advice));
}

} // namespace

Result<Exit> checkCommand(const Arguments& arguments)
{
    const Node emptyScene{.items = {{.kind = Node::Kind::List, .key = "box"}}};
    const Result<Experiment> experiment = experimentOf(arguments, {emptyScene});
    if (experiment && !experiment->scene)
        return failure(phrase("The checklist tests the engine, so it takes a scene, not equations.")
                           .at({arguments.operand}));

    return experiment.and_then(conditionsOf).map([&](const Conditions& conditions) {
        const std::vector<Verdict> verdicts =
            runChecklist(checklist(conditions), standardEngine(), conditions.dt, terminalProgress());
        if (arguments.json)
            printAsJson(verdicts);
        else
            std::ranges::for_each(verdicts, printAsText);
        return std::ranges::all_of(verdicts, &Verdict::passed) ? Exit::Done : Exit::Failed;
    });
}

} // namespace dtlab
