#include "core/equations/plan.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/language/characters.h"
#include "core/language/indices.h"
#include "core/language/lexer.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace dtlab {
namespace {

std::vector<Method> methodsOf(const EquationSubject& subject, const System& system)
{
    if (subject.methods)
        return *subject.methods;
    std::vector<Method> methods;
    std::ranges::copy_if(
        std::span(shippedMethods()).first(usualMethodCount), std::back_inserter(methods),
        [&](const Method& method) { return checkApplies(method, system, false).has_value(); });
    return methods;
}

std::vector<std::string> probeTexts(const Plan& plan)
{
    std::vector<std::string> texts{plan.plane[0], plan.plane[1]};
    for (const auto& [x, y] : plan.animation.points)
        texts.insert(texts.end(), {x, y});
    return texts;
}

/// The members of a family side by side, or as many as can be told apart.
Animation waveOf(const Family& family)
{
    constexpr std::size_t mostPoints = 128;
    Animation wave{Animation::Kind::Wave};
    const std::size_t stride = (family.members.size() - 1) / mostPoints + 1;
    for (std::size_t i = 0; i < family.members.size(); i += stride)
        wave.points.push_back(
            {std::to_string(family.members[i]), memberName(family.name, family.members[i])});
    return wave;
}

/// A quantity that no equation uses is in use all the same, if it is shown or an event needs it.
std::vector<Doubt> doubtsAbout(const Plan& plan)
{
    std::vector<std::string> texts = probeTexts(plan);
    texts.insert(texts.end(), plan.plot.begin(), plan.plot.end());
    for (const Jump& jump : plan.model.jumps) {
        texts.push_back(jump.when);
        for (const auto& [name, value] : jump.gives)
            texts.push_back(value);
    }
    std::set<std::string> shown;
    for (const std::string& text : texts)
        for (const Token& token : tokenize(Place{}.within(text)).value_or(Tokens()))
            shown.insert(nameKey(token.text));
    std::vector<Doubt> doubts = plan.system->doubts;
    if (const auto& domain = plan.system->text->domain;
        domain && plan.system->startTime + plan.schedule.duration > domain->back() + plan.schedule.meanStep())
        doubts.push_back(
            {phrase("The equations are stated up to %1, and the run goes on with them beyond that.")
                 .arg(domain->back())});
    std::erase_if(doubts, [&](const Doubt& doubt) {
        return !doubt.unusedName.empty() &&
               (shown.contains(doubt.unusedName) || plan.model.about.contains(doubt.unusedName));
    });
    return doubts;
}

/// Chooses what the experiment leaves open about how it is shown.
void chooseWhatToShow(Plan& plan)
{
    const Model& model = plan.model;
    const System& system = *plan.system;
    plan.columns = system.variables;
    if (!model.system.empty() && system.indexOf("v") == 1)
        plan.columns[1] = "v";

    // The end of a chain hardly moves, so a family is shown by its middle.
    const std::vector<Family>& families = system.text->families;
    const auto middleOf = [](const Family& family) {
        return memberName(family.name, family.members[family.members.size() / 2]);
    };
    const std::string first = families.empty() ? plan.columns[0] : middleOf(families[0]);
    const std::string second = families.size() > 1
                                   ? middleOf(families[1])
                                   : plan.columns[system.size() == 1 || first == plan.columns[1] ? 0 : 1];
    plan.plot = model.plot.empty() ? std::vector{first} : model.plot;
    if (!model.plane.empty())
        plan.plane = {model.plane[0], model.plane[1]};
    else if (system.size() == 1 || system.indexOf(first + "'"))
        plan.plane = {first, system.size() == 2 ? second : first + "'"};
    else
        plan.plane = {first, second};

    if (model.animation)
        plan.animation = *model.animation;
    else if (!families.empty())
        plan.animation = waveOf(families[0]);
    else if (system.declaredCount == 1)
        plan.animation = {Animation::Kind::Level, {{first, "0"}}};
    else
        plan.animation = {Animation::Kind::Trails, {{first, second}}};
}

/// Stretches the step by what one costs, so that the run spends about one evaluation for each dt.
void equaliseCost(Trial& trial)
{
    Trial pilot = trial;
    pilot.schedule = scheduleOfSteps(trial.schedule.dt, 9);
    Run run(pilot);
    run.advance(); // The first step may cost more than the rest.
    const std::int64_t opening = run.evaluations();
    run.finish();
    const bool isFree = run.evaluations() == opening; // As a rule that never asks for the force is.
    if (run.steps() < 2 || trial.schedule.steps == 0 || isFree)
        return;
    const double cost =
        static_cast<double>(run.evaluations() - opening) / static_cast<double>(run.steps() - 1);
    const std::int64_t steps =
        std::max<std::int64_t>(1, std::llround(static_cast<double>(trial.schedule.steps) / cost));
    const Direction direction = trial.schedule.direction;
    trial.schedule = scheduleOfSteps({trial.schedule.duration / static_cast<double>(steps)}, steps);
    trial.schedule.direction = direction;
}

/// Names a trial by its method and by whatever sets it apart.
void nameTrial(Trial& trial, const Variation& run, bool showsStep)
{
    trial.label = trial.method.name;
    trial.id = trial.method.id;
    const auto add = [&](const Message& detail, const std::string& code) {
        trial.label = phrase("%1, %2").arg(trial.label).arg(detail);
        trial.id += " " + code;
    };
    const Schedule& schedule = trial.schedule;
    if (run.stepping.tolerance)
        add(phrase("tolerance %1").arg(*run.stepping.tolerance),
            "tolerance=" + exactText(*run.stepping.tolerance));
    else if (showsStep || !run.stepping.dt.empty())
        add(verbatim("Δt = " + roundedText(schedule.meanStep(), 3)), "dt=" + exactText(schedule.meanStep()));
    if (run.stepping.precision == Precision::Single)
        add(verbatim("float"), "single");
    for (const Assignment& value : run.values)
        add(verbatim(prettyName(value.name) + " = " + roundedText(value.value, 4)),
            value.name + "=" + exactText(value.value));
    if (!run.label.empty()) {
        trial.label = run.label;
        trial.id = run.label.text();
    }
}

Result<std::shared_ptr<const System>> systemOf(const Model& model, const std::vector<Assignment>& values)
{
    Result<System> system = buildSystem(model.equations, values);
    if (!system)
        return failure(system.error());
    for (const Jump& jump : model.jumps)
        if (const Result<void> added = addJump(*system, jump); !added)
            return failure(added.error());
    if (!std::isfinite(startEnergy(*system)))
        return failure(phrase("The energy is not a finite number at the start. Check the start values.")
                           .at(system->scope.definitions.at("energy").place));
    return std::make_shared<const System>(std::move(*system));
}

Result<void> addTrials(Plan& plan, const EquationSubject& subject, const Variation& run)
{
    Stepping stepping = subject.stepping;
    stepping.overrideWith(run.stepping);
    const Result<Schedule> schedule = scheduleOf(stepping);
    if (!schedule)
        return failure(schedule.error());
    std::vector<Assignment> values = subject.values;
    values.insert(values.end(), run.values.begin(), run.values.end());
    const auto system = run.values.empty() ? plan.system : systemOf(subject.model, values);
    if (!system)
        return failure(system.error());
    if (!run.values.empty() &&
        ((*system)->variables != plan.system->variables || !compile((*system)->scope, probeTexts(plan)) ||
         !compile((*system)->scope, plan.plot)))
        return failure(phrase("A run’s values must not change which variables the equations have.")
                           .at(run.values[0].place));

    for (const Method& method : run.method ? std::vector{*run.method} : plan.methods) {
        if (const Result<void> applies = checkApplies(method, **system, schedule->tolerance.has_value());
            !applies)
            return applies;
        Trial trial{method, *system, *schedule, stepping.precision.value_or(Precision::Double)};
        const bool equalCost = subject.equalCost && !schedule->tolerance;
        if (equalCost)
            equaliseCost(trial);
        nameTrial(trial, run, equalCost);
        trial.sharesLook = run.sharesLook;
        plan.trials.push_back(std::move(trial));
    }
    return {};
}

} // namespace

double startEnergy(const System& system)
{
    if (!system.energy)
        return 0;
    Evaluator<double> energy(*system.energy);
    energy.run(system.startTime, system.start);
    return energy.output(0);
}

Result<Plan> makePlan(const EquationSubject& subject)
{
    const auto system = systemOf(subject.model, subject.values);
    if (!system)
        return failure(system.error());
    const Result<Schedule> schedule = scheduleOf(subject.stepping);
    if (!schedule)
        return failure(schedule.error());
    Plan plan{subject.model, *system, *schedule, methodsOf(subject, **system)};
    chooseWhatToShow(plan);

    for (const std::vector<std::string>& texts : {plan.plot, probeTexts(plan)})
        if (const Result<Program> probes = compile(plan.system->scope, texts, {"plot, plane, animation"});
            !probes)
            return failure(probes.error());
    plan.doubts = doubtsAbout(plan);
    if (const Result<Reference> reference = Reference::of(*plan.system, subject.model.exact); !reference)
        return failure(reference.error());
    for (const Variation& run : subject.runs.empty() ? std::vector<Variation>(1) : subject.runs)
        if (const Result<void> added = addTrials(plan, subject, run); !added)
            return failure(added.error());
    return plan;
}

Reference Plan::referenceFor(const System& which) const
{
    return Reference::of(which, model.exact).value();
}

Evaluator<double> Plan::probeFor(const System& which) const
{
    return Evaluator<double>(compile(which.scope, probeTexts(*this)).value());
}

Evaluator<double> Plan::plotFor(const System& which) const
{
    return Evaluator<double>(compile(which.scope, plot).value());
}

About Plan::about(const std::string& name) const
{
    const std::map<std::string, About>& all = model.about;
    auto found = all.find(nameKey(name));
    if (found == all.end() && system->indexOf(name) && system->indexOf(name) == system->indexOf("v"))
        found = all.find("v");
    return found == all.end() ? About{} : found->second;
}

double Plan::length() const
{
    double longest = trials.empty() ? schedule.duration * schedule.legs() : 0;
    for (const Trial& trial : trials)
        longest = std::max(longest, trial.schedule.duration * trial.schedule.legs());
    return longest;
}

void Plan::spellOut(EquationSubject& subject) const
{
    subject.methods = methods;
    subject.model.plot = plot;
    subject.model.plane = {plane[0], plane[1]};
    // What the equations state is not said twice, or editing them would have no effect.
    subject.values.clear();
    const auto add = [&](const std::string& name, const std::string& key, double value, bool zeroGoesUnsaid) {
        const auto stated = system->stated.find(nameKey(key));
        if (stated == system->stated.end() ? value != 0 || !zeroGoesUnsaid : value != stated->second)
            subject.values.push_back({name, value});
    };
    for (const Assignment& parameter : system->parameters)
        add(parameter.name, parameter.name, parameter.value, false);
    for (int i = 0; i < system->size(); ++i)
        add(columns[i], system->variables[i], system->start[i],
            !system->text->families.empty() || !system->text->starts.empty());
    add("t", "t", system->startTime, true);
}

} // namespace dtlab
