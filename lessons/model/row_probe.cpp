#include "lessons/model/row_probe.h"

#include "core/base/text.h"

#include <algorithm>

namespace dtlab {
namespace {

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
        const auto addInput = [&](const char* name) {
            scope.addInput(name);
            return scope.inputs.at(name);
        };
        const ExtraInputs extras{.error = addInput("error"),
                                 .step = addInput("n"),
                                 .evaluations = addInput("evaluations"),
                                 .previousEnergy = addInput("energy_prev")};
        return compile(scope, std::vector{measure.expression.empty() ? "0" : measure.expression},
                       measure.place)
            .map([&](const Program& program) { return RowProbe(program, size, extras); });
    }

    bool looksBack() const { return looksBack_; }

    double valueAt(const Run& run, const Row& previous, Reference& reference)
    {
        const Row& row = run.row();
        const std::span<const double> exact = needsExact_ ? reference.at(row.t) : std::span<const double>();
        for (int i = 0; i < size_; ++i) {
            evaluator_.input(1 + size_ + i) = previous.y[i];
            evaluator_.input(1 + 2 * size_ + i) = exact.empty() ? unmeasured : exact[i];
        }
        evaluator_.input(extras_.error) = needsExact_ ? reference.errorOf(row) : unmeasured;
        evaluator_.input(extras_.step) = static_cast<double>(row.step);
        evaluator_.input(extras_.evaluations) = static_cast<double>(run.evaluations());
        evaluator_.input(extras_.previousEnergy) = previous.energy;
        evaluator_.run(row.t, row.y);
        return evaluator_.output(0);
    }

private:
    /// Which of the program's inputs holds each.
    struct ExtraInputs {
        int error;
        int step;
        int evaluations;
        int previousEnergy;
    };

    RowProbe(const Program& program, int size, ExtraInputs extras)
        : evaluator_(program),
          size_(size),
          extras_(extras),
          needsExact_(program.dependsOn(1 + 2 * size, size) || program.dependsOn(extras.error, 1)),
          looksBack_(program.dependsOn(1 + size, size) || program.dependsOn(extras.previousEnergy, 1))
    {
    }

    Evaluator<double> evaluator_;
    int size_;
    ExtraInputs extras_;
    bool needsExact_;
    bool looksBack_;
};

double alongRun(const Measure& measure, RowProbe probe, const Trial& trial, Reference reference,
                const Progress& progress)
{
    Run run(trial);
    Row previous = run.row();
    Row current = run.row();
    Reduction reduction(measure);
    const auto take = [&] { reduction.add(run.time(), probe.valueAt(run, previous, reference)); };

    if (reduction.wants(0) && !probe.looksBack())
        take();
    while (run.advance() && (run.steps() % 4096 != 0 || goOn(progress, run.shareDone()))) {
        std::swap(previous, current);
        current = run.row();
        if (reduction.wants(run.time()))
            take();
    }
    if (measure.kind == Measure::Kind::Finished)
        return run.ending() == Ending::Finished ? 1 : 0;
    if (measure.summary == Measure::Summary::Last)
        take();
    return reduction.result();
}

} // namespace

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

Result<double> measureRun(const Measure& measure, const Plan& plan, const Trial& trial, const Values& earlier,
                          const Progress& progress)
{
    const Reference reference = plan.referenceFor(*trial.system);
    return RowProbe::of(measure, trial, earlier).map([&](const RowProbe& probe) {
        return alongRun(measure, probe, trial, reference, progress);
    });
}

} // namespace dtlab
