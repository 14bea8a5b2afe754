#pragma once

#include "core/charts/study.h"
#include "core/equations/plan.h"
#include "core/experiment/experiment_file.h"
#include "tests/support/suites.h"

namespace dtlab {

/// Ends the test program, with the reason, where something that must work does not.
template <class T>
T must(Result<T> result)
{
    if (!result)
        qFatal("%s", result.error().report().c_str());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
QString mistakeIn(const Result<T>& result)
{
    return result ? QString("(no mistake)") : QString::fromStdString(result.error().report());
}

inline EquationExperiment equationsOf(const QString& toml)
{
    return must(must(readExperiment(toml.toStdString(), "test.toml")).on<EquationSubject>());
}

inline SceneExperiment sceneIn(const Experiment& experiment)
{
    return must(experiment.on<SceneSubject>(verbatim("This is no scene.")));
}

inline Result<Plan> tryPlan(const QString& toml)
{
    return readExperiment(toml.toStdString(), "test.toml").and_then(&Experiment::plan);
}

inline Plan planOf(const QString& toml)
{
    return must(tryPlan(toml));
}

inline Study studyOf(const QString& toml)
{
    return study(planOf(toml), equationsOf(toml)).value_or(Study{});
}

inline std::vector<Row> rowsOf(const Trial& trial)
{
    Run run(trial);
    std::vector<Row> rows{run.row()};
    while (run.advance())
        rows.push_back(run.row());
    return rows;
}

/// Of the experiment's first curve.
inline Run finishedRun(const QString& toml)
{
    Run run(planOf(toml).trials.at(0));
    run.finish();
    return run;
}

} // namespace dtlab
