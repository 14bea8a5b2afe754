#pragma once

#include "core/base/overloaded.h"
#include "core/charts/chart_setup.h"
#include "core/equations/plan.h"
#include "core/experiment/figure_style.h"
#include "core/scenes/scene_subject.h"

#include <variant>

// Everything on screen is an experiment: a small value that can be compared, saved, run without a window, and
// exported. It has one subject, equations or a scene, and an appearance.

namespace dtlab {

/// How an experiment is shown, whatever its subject.
struct Appearance : ChartSetup {
    Message title;
    Message summary;
    FigureStyle figure;

    /// Its style and its axes.
    void takeFigureOf(const Appearance& other)
    {
        figure = other.figure;
        axes = other.axes;
    }
    bool operator==(const Appearance&) const = default;
};

/// An experiment whose kind of subject is known. Code for one kind holds this, and so never has to ask.
template <class Subject>
struct ExperimentOn : Appearance, Subject {
    bool operator==(const ExperimentOn&) const = default;
};

using EquationExperiment = ExperimentOn<EquationSubject>;
using SceneExperiment = ExperimentOn<SceneSubject>;

/// An experiment on either subject, as it comes from a file.
struct Experiment : Appearance {
    std::variant<EquationSubject, SceneSubject> subject;

    Experiment() = default;
    template <class Subject>
    Experiment(const ExperimentOn<Subject>& known)
        : Appearance(known), subject(static_cast<const Subject&>(known))
    {
    }

    /// Calls whichever of `cases` takes this experiment: as an EquationExperiment, or as a SceneExperiment.
    template <class... Cases>
    auto visit(const Cases&... cases) const
    {
        return std::visit(
            [&]<class Subject>(const Subject& known) {
                return Overloaded{cases...}(ExperimentOn<Subject>{*this, known});
            },
            subject);
    }

    /// The experiment, if it is on this kind of subject; otherwise the complaint.
    template <class Subject>
    Result<ExperimentOn<Subject>> on(const Message& complaint = {}) const
    {
        if (const Subject* known = std::get_if<Subject>(&subject))
            return ExperimentOn<Subject>{*this, *known};
        return failure(complaint);
    }

    /// Fails for a scene, which has none.
    Result<Plan> plan() const
    {
        const auto* equations = std::get_if<EquationSubject>(&subject);
        return equations ? makePlan(*equations) : failure(phrase("This takes equations, not a scene."));
    }

    bool isScene() const { return std::holds_alternative<SceneSubject>(subject); }
    const Stepping& stepping() const
    {
        return std::visit([](const auto& known) -> const Stepping& { return known.stepping; }, subject);
    }
    bool operator==(const Experiment&) const = default;
};

} // namespace dtlab
