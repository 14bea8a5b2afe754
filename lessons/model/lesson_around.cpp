#include "lessons/model/lesson_around.h"

#include "core/base/text.h"
#include "core/charts/framing.h"
#include "core/experiment/experiment_file.h"
#include "core/language/characters.h"
#include "core/language/tex.h"
#include "lessons/model/read_controls.h"
#include "lessons/model/read_lesson.h"

#include <algorithm>

namespace dtlab {
namespace {

/// What a slide adds to its charts.
struct Dressing {
    std::vector<std::pair<std::string, Range>> sliders;
    std::string formula; ///< In Markdown.
};

bool canSlide(const Plan& plan, const std::string& name)
{
    // A control of one of these names would be taken for the experiment's key of that name.
    const std::string key = lowerCase(name);
    return plan.model.system.empty() && !isSteppingKey(key) && key != "method" && key != "fault" &&
           !isCountingKey(name);
}

Dressing dressingOf(const EquationSubject& subject, const Plan& plan)
{
    constexpr int mostSliders = 2;
    constexpr std::size_t mostLines = 3;
    constexpr std::size_t mostValues = 3;
    constexpr std::size_t longestLine = 40; // In terms. More would be too small to read.

    // Where curves have values of their own, no one value is true of the slide.
    const bool valuesDiffer =
        std::ranges::any_of(subject.runs, [](const Variation& run) { return !run.values.empty(); });
    Dressing dressing;
    std::vector<std::string> values;
    int sliders = 0;
    for (const Assignment& parameter : valuesDiffer ? std::vector<Assignment>() : plan.system->parameters) {
        if (canSlide(plan, parameter.name) && sliders++ < mostSliders) {
            const Range range = sliderRange(plan, parameter.name);
            dressing.sliders.emplace_back(
                nameKey(parameter.name),
                Range{std::min(range.min, parameter.value), std::max(range.max, parameter.value)});
        } else {
            values.push_back(nameToTex(parameter.name) + " = " + numberToTex(parameter.value, 4));
        }
    }

    std::vector<std::string> lines;
    for (const Equation& equation : plan.system->equations()) {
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

std::optional<Range> stepSliderFor(const Experiment& experiment)
{
    const auto* subject = std::get_if<EquationSubject>(&experiment.subject);
    const auto hasOwnStep = [](const Variation& run) { return !run.stepping.dt.empty(); };
    const Stepping& stepping = experiment.stepping();
    const bool takesNoSteps =
        subject && subject->methods && subject->methods->empty() && subject->runs.empty();
    if (!subject || takesNoSteps || stepping.dt.size() > 1 || stepping.tolerance ||
        std::ranges::any_of(subject->runs, hasOwnStep))
        return std::nullopt;
    const auto rounded = [](double dt) { return plainNumber(roundedText(dt, 1)).value_or(dt); };
    return Range{rounded(stepping.dt[0] / 10), rounded(stepping.dt[0] * 6)};
}

Result<Lesson> lessonAround(const Experiment& experiment)
{
    const Dressing dressing =
        experiment.visit([](const SceneSubject&) { return Dressing{}; },
                         [](const EquationSubject& subject) {
                             return makePlan(subject)
                                 .map([&](const Plan& plan) { return dressingOf(subject, plan); })
                                 .value_or(Dressing{});
                         });
    Node step;
    step.add("id", nodeOf("one"));
    Node& controls = step.add("controls", {});
    if (const std::optional<Range> range = stepSliderFor(experiment))
        controls.add("dt", nodeOf(*range));
    for (const auto& [name, range] : dressing.sliders)
        controls.add(name, nodeOf(range));

    return keysOf(experiment)
        .and_then([&](const Node& keys) {
            Node file;
            file.add("id", nodeOf("one"));
            file.add("experiment", keys);
            file.add("step", step);
            return readLesson(file);
        })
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
