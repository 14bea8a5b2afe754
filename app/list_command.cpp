#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/checks/check.h"
#include "core/experiment/experiment_file.h"
#include "core/faults/fault.h"
#include "lessons/model/course.h"
#include "ui/text/language.h"

namespace dtlab {

Result<Exit> listCommand(const Arguments& arguments)
{
    const auto item = [](const std::string& id, const Message& name, const Message& summary) {
        printLine(QString::fromStdString(id) + '\t' +
                  worded(phrase("%1: %2").arg(name).arg(summary)).simplified());
    };
    const auto experiments = [&](const std::vector<ShippedFile>& files, const auto& load) {
        for (const ShippedFile& file : files) {
            const auto experiment = load(file.id).value();
            item(file.id, experiment.title, experiment.summary);
        }
    };

    const std::string what = lowerCase(arguments.operand);
    if (what == "methods") {
        for (const Method& method : shippedMethods())
            item(method.id, phrase("%1, order %2").arg(method.name).arg(method.order), method.summary);
    } else if (what == "systems") {
        experiments(shippedSystems(), systemExperiment);
    } else if (what == "scenes") {
        experiments(shippedScenes(), sceneExperiment);
    } else if (what == "charts") {
        for (const ChartInfo& chart : chartKinds())
            item(chart.id, chart.name, chart.summary);
    } else if (what == "checks") {
        for (const Check& check : checklist({}))
            item(check.id, check.title, check.setUp);
    } else if (what == "lessons") {
        for (const CourseEntry& entry : course())
            item(entry.id, entry.title, entry.summary);
    } else if (what == "faults") {
        for (const Fault& fault : allFaults())
            item(fault.id, fault.name, fault.symptom);
    } else {
        return failure(
            withSuggestion(what.empty() ? phrase("Say what to list.")
                                        : phrase("There is no list of “%1”.").arg(arguments.operand),
                           what, {"methods", "systems", "scenes", "charts", "faults", "checks", "lessons"}));
    }
    return Exit::Done;
}

} // namespace dtlab
