#include "core/experiment/simulation.h"

#include "core/experiment/experiment_file.h"
#include "core/experiment/tables.h"

namespace dtlab {

struct Simulation::Parts {
    Scene scene;
    SceneRun run;
};

Simulation::Simulation(std::string_view scene, const std::string& source)
{
    const Message notScene = phrase("A simulation must be of a scene.").at({source});
    Result<Parts> parts =
        readExperiment(scene, source)
            .and_then([&](const Experiment& experiment) { return experiment.on<SceneSubject>(notScene); })
            .and_then([](const SceneSubject& subject) {
                return SceneRun::of(subject).map(
                    [&](const SceneRun& run) { return Parts{subject.scene, run}; });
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
