#pragma once

#include "scene_state.h"

#include <memory>
#include <stdexcept>
#include <string_view>

namespace dtlab {

/// Its what() names the cause and the line.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The engine, for other programs: a scene file, carried out one step at a time. A copy is a snapshot.
class Simulation {
public:
    /// `scene` is the text of a scene file, in UTF-8, and `source` names it in messages. Throws InputError.
    explicit Simulation(std::string_view scene, const std::string& source = "scene");
    Simulation(const Simulation& other);
    Simulation& operator=(const Simulation& other);
    ~Simulation();

    /// Returns false, once the scene's duration is over or its world has blown up.
    bool step();

    double time() const;
    /// Kinetic and potential, in joules.
    double energy() const;
    SceneState state() const;
    /// After that, time() and energy() are the last good ones, and state() is wreckage.
    bool blewUp() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace dtlab
