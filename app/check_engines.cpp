#include "app/check_engines.h"

#include "app/terminal.h"
#include "app/verdicts.h"
#include "core/base/text.h"
#include "core/checks/diagnosis.h"
#include "core/checks/outside_checks.h"
#include "core/files/writer.h"
#include "lessons/engines/engines.h"
#include "lessons/files/user_files.h"
#include "ui/text/language.h"

#include <QDir>

#include <algorithm>

namespace dtlab {
namespace {

/// The verdicts that were reached before the engine broke down, if it did.
struct EngineReport {
    std::string name;
    std::vector<Verdict> verdicts;
    Message breakdown;

    Exit status() const
    {
        return !breakdown.empty()                                ? Exit::BadInput
               : std::ranges::any_of(verdicts, &Verdict::failed) ? Exit::Failed
                                                                 : Exit::Done;
    }
};

/// With --save-inputs: lets the user feed a check to their engine in a debugger.
Result<void> saveInput(const Check& check, const std::string& folder)
{
    const QString path = QString::fromStdString(folder);
    return folder.empty() ? Result<void>() : makeFolder(path).and_then([&] {
        return writeFile(QDir(path).filePath(QString::fromStdString(check.id + ".jsonl")),
                         QByteArray::fromStdString(inputOf(check)));
    });
}

EngineReport examine(const std::string& name, const Result<OutsideEngine>& engine,
                     const Conditions& conditions, const Arguments& arguments, const Progress& progress)
{
    if (!engine)
        return {name, {}, engine.error()};
    EngineReport report{name};
    const std::size_t count = checklist(conditions).size();
    for (std::size_t index = 0; index < count && report.breakdown.empty(); ++index) {
        const Verdict verdict = runOutsideCheck(index, conditions, *engine, partOf(progress, index, count));
        const Result<void> saved = saveInput(verdict.check, verdict.skipped() ? "" : arguments.inputsFolder);
        report.breakdown = saved ? verdict.breakdown : saved.error();
        if (report.breakdown.empty())
            report.verdicts.push_back(verdict);
    }
    if (report.breakdown.empty() && std::ranges::all_of(report.verdicts, &Verdict::skipped))
        report.breakdown =
            phrase("The engine turns down the world of every check, so nothing was tested.").at({name});
    return report;
}

std::string csvRowOf(const EngineReport& report, std::size_t checkCount)
{
    const auto count = [&](const auto& counts) {
        return std::to_string(std::ranges::count_if(report.verdicts, counts));
    };
    std::vector<std::string> suspects;
    for (const Suspect& suspect :
         report.breakdown.empty() ? diagnose(report.verdicts) : std::vector<Suspect>())
        suspects.push_back(suspect.id);
    std::vector<std::string> cells{csvText(report.name), count(&Verdict::passed), count(&Verdict::failed),
                                   count(&Verdict::skipped), joined(suspects, " ")};
    for (const Verdict& verdict : report.verdicts)
        cells.emplace_back(verdict.skipped() ? "" : verdict.passed() ? "1" : "0");
    cells.resize(cells.size() + checkCount - report.verdicts.size());
    cells.push_back(csvText(reported(report.breakdown).toStdString()));
    return joined(cells, ",") + '\n';
}

} // namespace

Result<std::vector<Verdict>> checkEngine(const OutsideEngine& engine, const Conditions& conditions,
                                         const Arguments& arguments)
{
    const EngineReport report = examine(engine.name, engine, conditions, arguments, terminalProgress());
    if (!report.breakdown.empty() && !arguments.json)
        std::ranges::for_each(report.verdicts, printVerdict);
    return report.breakdown.empty() ? Result<std::vector<Verdict>>(report.verdicts)
                                    : failure(report.breakdown);
}

/// Each row is printed when it is known.
Result<Exit> markEngines(const Arguments& arguments, const Conditions& conditions)
{
    if (!arguments.files.empty() && arguments.engines.size() > 1)
        return failure(phrase("All these files are run by one command.").at({"--each"}));
    if (arguments.json || !arguments.inputsFolder.empty() || !arguments.operand.empty())
        return failure(phrase("This is for a single engine.")
                           .at({arguments.json              ? "--json"
                                : arguments.operand.empty() ? "--save-inputs"
                                                            : arguments.operand}));
    const std::vector<Check> checks = checklist(conditions);
    print("engine,passed,failed,skipped,suspects");
    for (const Check& check : checks)
        print(',' + check.id);
    print(",error\n");

    const bool areFiles = !arguments.files.empty();
    const std::vector<std::string>& names = areFiles ? arguments.files : arguments.engines;
    const Progress progress = terminalProgress();
    Exit worst = Exit::Done;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Result<OutsideEngine> engine =
            areFiles ? engineNamed(arguments.engines.empty() ? "" : arguments.engines.front(), names[i])
                     : engineNamed(names[i]);
        const EngineReport report =
            examine(names[i], engine, conditions, arguments, partOf(progress, i, names.size()));
        print(csvRowOf(report, checks.size()));
        if (!report.breakdown.empty())
            warn(report.breakdown);
        worst = std::max(worst, report.status());
    }
    return worst;
}

} // namespace dtlab
