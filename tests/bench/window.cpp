#include "tests/bench/targets.h"
#include "tests/support/experiments.h"
#include "ui/equations/equation_pane.h"

#include <QEventLoop>

namespace dtlab {
namespace {

/// From a new value of the step to the last pixel: planning, running, charting and painting.
void moveTheSlider(benchmark::State& timing)
{
    Typesetter typesetter;
    EquationSession session;
    EquationPane pane({themes().front(), &typesetter}, session, true);
    pane.resize(1920, 1080);
    pane.show();
    EquationExperiment experiment =
        equationsOf("system = 'oscillator'\nsteps = 2000\ncharts = ['time', 'phase', 'energy']");

    QEventLoop waiting;
    QObject::connect(&session, &EquationSession::studied, &waiting, &QEventLoop::quit);
    int notch = 0;
    const auto move = [&] {
        experiment.stepping.dt = {0.01 + 0.001 * (notch++ % 20)};
        session.run(experiment, EquationSession::Then::ShowAll);
        waiting.exec();
        QCoreApplication::processEvents(); // Paints whatever is still waiting to be.
    };
    move();
    for ([[maybe_unused]] auto round : timing)
        move();
}

} // namespace

std::vector<Target> windowTargets()
{
    return {
        {.what = "Slider: six methods of 2,000 steps in three charts", .ours = moveTheSlider, .most = 15}};
}

} // namespace dtlab
