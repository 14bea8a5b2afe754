#include "lessons/model/lesson_around.h"

#include "core/base/text.h"
#include "core/charts/framing.h"
#include "core/experiment/write_experiment.h"
#include "core/files/writer.h"
#include "core/language/characters.h"
#include "core/language/tex.h"
#include "lessons/model/read_lesson.h"

#include <QStringList>

#include <algorithm>

namespace dtlab {
namespace {

/// What a slide adds to its charts.
struct Dressing {
    std::string controls; ///< Lines of lesson.toml.
    std::string formula;  ///< In Markdown.
};

bool canSlide(const Plan& plan, const std::string& name)
{
    // A control of one of these names would set the experiment's key instead.
    const QStringList taken{"dt",     "duration", "steps",     "tolerance",
                            "method", "fault",    "precision", "direction"};
    return plan.experiment.model.system.empty() && !taken.contains(QString::fromStdString(lowerCase(name))) &&
           !name.ends_with("iterations") && name != "substeps" && name != "most_pairs";
}

Dressing dressingOf(const Plan& plan)
{
    constexpr int mostSliders = 2;
    constexpr std::size_t mostLines = 3;
    constexpr std::size_t mostValues = 3;
    constexpr std::size_t longestLine = 40; // In terms. More would be too small to read.

    // Where curves have values of their own, no one value is true of the slide.
    const bool valuesDiffer =
        std::ranges::any_of(plan.experiment.runs, [](const Variation& run) { return !run.values.empty(); });
    Dressing dressing;
    std::vector<std::string> values;
    int sliders = 0;
    for (const Assignment& parameter : valuesDiffer ? std::vector<Assignment>() : plan.system->parameters) {
        if (canSlide(plan, parameter.name) && sliders++ < mostSliders) {
            const Range range = sliderRange(plan, parameter.name);
            dressing.controls += "controls." + tomlKey(nameKey(parameter.name)) + " = " +
                                 tomlNumbers(std::array{std::min(range.min, parameter.value),
                                                        std::max(range.max, parameter.value)}) +
                                 '\n';
        } else {
            values.push_back(nameToTex(parameter.name) + " = " + numberToTex(parameter.value, 4));
        }
    }

    std::vector<std::string> lines;
    for (const Equation& equation : plan.system->equations) {
        if (equation.name == "energy")
            continue;
        if (equation.value.terms.size() > longestLine || lines.size() == mostLines)
            return dressing;
        lines.push_back(toTex(equation));
    }
    if (!values.empty() && values.size() <= mostValues && lines.size() < mostLines)
        lines.push_back(joined(values, R"(,\quad )"));
    dressing.formula = R"($$\begin{gathered})" + joined(lines, R"(\\ )") + R"(\end{gathered}$$)";
    return dressing;
}

} // namespace

std::string stepSliderFor(const Experiment& experiment)
{
    const Stepping stepping = steppingOf(experiment);
    const bool ownSteps =
        std::ranges::any_of(experiment.runs, [](const Variation& run) { return !run.stepping.dt.empty(); });
    if (experiment.scene || stepping.dt.size() > 1 || stepping.tolerance || ownSteps)
        return {};
    return "controls.dt = [" + roundedText(stepping.dt[0] / 10, 1) + ", " +
           roundedText(stepping.dt[0] * 6, 1) + "]\n";
}

Result<Lesson> lessonAround(const Experiment& experiment)
{
    const Dressing dressing =
        experiment.scene ? Dressing{} : makePlan(experiment).map(dressingOf).value_or(Dressing{});
    return writeExperiment(experiment, "experiment")
        .and_then([&](const std::string& keys) {
            return parseToml("id = 'one'\n[[step]]\nid = 'one'\n" + stepSliderFor(experiment) +
                                 dressing.controls + keys,
                             "experiment");
        })
        .and_then(readLesson)
        .map([&](Lesson lesson) {
            for (const Language& language : languages()) {
                const std::string title = experiment.title.text({language});
                const Page page{title,
                                {{.text = dressing.formula}, {.text = experiment.summary.text({language})}}};
                lesson.prose[language] = {.title = title, .pages = {{"one", page}}};
            }
            return lesson;
        });
}

} // namespace dtlab
