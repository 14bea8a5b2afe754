#include "core/experiment/simulation.h"

#include "core/experiment/read_experiment.h"
#include "core/experiment/tables.h"

namespace dtlab {

struct Simulation::Parts {
    Scene scene;
    SceneRun run;
};

Simulation::Simulation(std::string_view scene, const std::string& source)
{
    Result<Parts> parts =
        readExperiment(scene, source).and_then([&](const Experiment& experiment) -> Result<Parts> {
            if (!experiment.scene)
                return failure(phrase("A simulation must be of a scene.").at({source}));
            return SceneRun::of(experiment).map([&](const SceneRun& run) {
                return Parts{*experiment.scene, run};
            });
        });
    if (!parts)
        throw InputError(parts.error().report());
    parts_ = std::make_unique<Parts>(std::move(*parts));
}

Simulation::Simulation(const Simulation& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

Simulation& Simulation::operator=(const Simulation& other)
{
    if (this != &other)
        *parts_ = *other.parts_;
    return *this;
}

Simulation::~Simulation() = default;

bool Simulation::step()
{
    return parts_->run.advance();
}

double Simulation::time() const
{
    return parts_->run.time();
}

double Simulation::energy() const
{
    return parts_->run.measurements().energy();
}

SceneState Simulation::state() const
{
    return stateOf(parts_->run.world(), parts_->scene);
}

bool Simulation::blewUp() const
{
    return parts_->run.blewUp();
}

} // namespace dtlab
