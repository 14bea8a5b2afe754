#include "core/experiment/simulation.h"
#include "tests/support/suites.h"

namespace dtlab {

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyGoesOnByItself()
    {
        Simulation world(
            "dt = 0.1\nsteps = 10\nset = { substeps = 1, ground = false }\n[[sphere]]\nname = 'ball'");
        world.step();
        const Simulation snapshot = world;
        while (world.step()) {
        }
        // Semi-implicit Euler falls g dt^2 n (n + 1) / 2 in n steps.
        VERIFY_NEAR(world.state().bodies.at(0).position[1], 0.5 - 9.8 * 0.01 * 55, 1e-12);
        VERIFY_NEAR(world.time(), 1.0, 1e-15);
        QVERIFY(!world.blewUp());

        world = snapshot;
        QCOMPARE(world.state().bodies.at(0).name, "ball");
        VERIFY_NEAR(world.state().bodies.at(0).velocity[1], -0.98, 1e-12);
        VERIFY_NEAR(world.energy(), 9.8 * (0.5 - 0.098) + 0.98 * 0.98 / 2, 1e-12);
    }

    void badInputIsThrownWithItsPlace()
    {
        for (const auto& [text, words] :
             {std::pair("[[box]]\nmass = -1", "mine.toml, line 2"), {"system = 'decay'", "of a scene"}}) {
            QString said;
            try {
                const Simulation world(text, "mine.toml");
            } catch (const InputError& error) {
                said = error.what();
            }
            VERIFY_CONTAINS(said, words);
        }
    }
};

const bool simulationTestRegistered = registerSuite<SimulationTest>("simulation");

} // namespace dtlab

#include "simulation_test.moc"
