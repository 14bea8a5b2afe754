#include "lessons/model/measure.h"

#include "core/analysis/convergence.h"
#include "core/analysis/stability.h"
#include "core/base/text.h"
#include "core/charts/trace.h"
#include "core/language/characters.h"

#include <algorithm>

namespace dtlab {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Evaluates an expression on each row of a run. Besides the system's own names it knows n, dt,
/// evaluations, error, energy0 and energy_prev, and for each variable x also x0, x_prev and x_exact.
class RowProbe {
public:
    static Result<RowProbe> of(const Measure& measure, const Trial& trial, const Values& earlier)
    {
        const System& system = *trial.system;
        const int size = system.size();
        Scope scope = system.scope;
        scope.constants.insert({{"dt", trial.schedule.meanStep()}, {"energy0", startEnergy(system)}});
        scope.constants.insert(earlier.begin(), earlier.end());
        for (const auto& [name, input] : system.scope.inputs) {
            if (input == 0)
                continue;
            const std::size_t stem = std::min(name.find('\''), name.size());
            const auto with = [whole = name, stem](const char* suffix) {
                return whole.substr(0, stem) + suffix + whole.substr(stem);
            };
            scope.constants.emplace(with("0"), system.start[input - 1]);
            scope.inputs.emplace(with("_prev"), input + size);
            scope.inputs.emplace(with("_exact"), input + 2 * size);
        }
        scope.inputCount += 2 * size;
        for (const char* name : {"error", "n", "evaluations", "energy_prev"})
            scope.addInput(name);
        return compile(scope, std::vector{measure.expression}, measure.place)
            .map([&](const Program& program) { return RowProbe(program, size); });
    }

    bool looksBack() const { return looksBack_; }

    double valueAt(const Run& run, const Row& previous, Reference& reference)
    {
        const Row& row = run.row();
        const std::span<const double> exact = needsExact_ ? reference.at(row.t) : std::span<const double>();
        for (int i = 0; i < size_; ++i) {
            evaluator_.input(1 + size_ + i) = previous.y[i];
            evaluator_.input(1 + 2 * size_ + i) = exact.empty() ? unknown : exact[i];
        }
        evaluator_.input(1 + 3 * size_) = needsExact_ ? reference.errorOf(row) : unknown;
        evaluator_.input(2 + 3 * size_) = static_cast<double>(row.step);
        evaluator_.input(3 + 3 * size_) = static_cast<double>(run.evaluations());
        evaluator_.input(4 + 3 * size_) = previous.energy;
        evaluator_.run(row.t, row.y);
        return evaluator_.output(0);
    }

private:
    RowProbe(const Program& program, int size)
        : evaluator_(program),
          size_(size),
          needsExact_(program.dependsOn(1 + 2 * size, size + 1)),
          looksBack_(program.dependsOn(1 + size, size) || program.dependsOn(4 + 3 * size, 1))
    {
    }

    Evaluator<double> evaluator_;
    int size_;
    bool needsExact_;
    bool looksBack_;
};

double alongRun(Measure::Kind kind, RowProbe probe, const Trial& trial, Reference reference,
                const Progress& progress)
{
    Run run(trial);
    Row previous = run.row();
    Row current = run.row();
    std::optional<double> result;
    const auto take = [&] {
        const double value = probe.valueAt(run, previous, reference);
        result = result
                     ? calculate(kind == Measure::Kind::Min ? Operation::Min : Operation::Max, *result, value)
                     : value;
    };
    if (kind != Measure::Kind::Last && !probe.looksBack())
        take();
    while (run.advance() && (run.steps() % 4096 != 0 || goOn(progress, run.shareDone()))) {
        std::swap(previous, current);
        current = run.row();
        if (kind != Measure::Kind::Last)
            take();
    }
    if (kind == Measure::Kind::Last)
        take();
    return result.value_or(unknown);
}

Result<Trial> trialFor(const Measure& measure, const Plan& plan)
{
    std::vector<std::string> ids;
    for (const Trial& trial : plan.trials) {
        ids.push_back(trial.method.id);
        if (measure.method.empty() ? std::ssize(ids) == std::max(measure.run, 1)
                                   : ids.back() == lowerCase(measure.method))
            return trial;
    }
    return failure(withSuggestion(
        phrase("This step does not run the curve that “%1” measures.").arg(measure.name).at(measure.place),
        measure.method, ids));
}

Result<double> measureOne(const Measure& measure, const Plan& plan, const Values& earlier,
                          const Progress& progress)
{
    if (measure.kind == Measure::Kind::Derived)
        return evaluate(measure.expression, earlier, measure.place);
    return trialFor(measure, plan).and_then([&](const Trial& trial) -> Result<double> {
        if (measure.kind == Measure::Kind::StableUpTo)
            return largestStableStep(trial.method, *trial.system);
        const Reference reference = plan.referenceFor(*trial.system);
        if (measure.kind == Measure::Kind::Order)
            return measureConvergence(trial, reference, {}, progress).order.value_or(unknown);
        return RowProbe::of(measure, trial, earlier).map([&](const RowProbe& probe) {
            return alongRun(measure.kind, probe, trial, reference, progress);
        });
    });
}

} // namespace

Result<Values> measureAll(const std::vector<Measure>& measures, const Plan& plan, const Progress& progress)
{
    Values values = plan.system->scope.constants;
    values["dt"] = plan.schedule.meanStep();
    values["duration"] = plan.schedule.duration;
    for (const Measure& measure : measures) {
        const Result<double> value = measure.on ? makePlan(*measure.on).and_then([&](const Plan& side) {
            return measureOne(measure, side, values, progress);
        })
                                                : measureOne(measure, plan, values, progress);
        if (!value)
            return failure(value.error());
        values[nameKey(measure.name)] = *value;
    }
    return values;
}

} // namespace dtlab
