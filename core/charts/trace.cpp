#include "core/charts/trace.h"

#include "core/catalogue/catalogue.h"
#include "core/charts/framing.h"
#include "core/charts/thinning.h"

#include <algorithm>
#include <iterator>

namespace dtlab {
namespace {

/// The larger the system, the longer each step takes.
std::int64_t stepsBetweenReports(const System& system)
{
    return std::max(1, 8192 / (system.size() * system.size()));
}

/// Energy is charted as a multiple of this: |E0|, or 1 where E0 is zero.
double energyUnit(const System& system)
{
    const double start = std::abs(startEnergy(system));
    return start > 0 ? start : 1;
}

/// Collects the rows of one curve.
class Tracer {
public:
    Tracer(const Plan& plan, const std::vector<ChartKind>& charts, const System& system, bool isExact)
        : probe_(plan.probeFor(system)),
          plotted_(plan.plotFor(system)),
          startEnergy_(startEnergy(system)),
          energyUnit_(energyUnit(system)),
          wantsPlot_(anyNeeds(charts, NeedsPlot)),
          wantsPlane_(anyNeeds(charts, NeedsPlane) || (isExact && anyNeeds(charts, NeedsExactPlane))),
          wantsEnergy_(anyNeeds(charts, NeedsEnergy) && system.energy),
          plots_(plan.plot.size()),
          animation_(isExact ? plan.animation.points.size() : 0, PathThinner(3000))
    {
    }

    void add(const Row& row)
    {
        if (wantsEnergy_) {
            energy_.add({row.t, row.energy / energyUnit_, row.elapsed});
            energyError_.add({row.t, std::abs(row.energy - startEnergy_) / energyUnit_, row.elapsed});
        }
        // The animation only needs to know how far things go, which the start of a long run tells.
        const bool wantsAnimation = !animation_.empty() && row.step < 200'000;
        if (wantsPlane_ || wantsAnimation)
            probe_.run(row.t, row.y);
        if (wantsPlot_)
            plotted_.run(row.t, row.y);
        for (int i = 0; wantsPlot_ && i < std::ssize(plots_); ++i)
            plots_[i].add({row.t, plotted_.output(i), row.elapsed});
        if (wantsPlane_)
            plane_.add({probe_.output(ProbePlaneX), probe_.output(ProbePlaneY), row.elapsed});
        for (int i = 0; wantsAnimation && i < std::ssize(animation_); ++i)
            animation_[i].add({probe_.output(ProbeFirstPoint + 2 * i),
                               probe_.output(ProbeFirstPoint + 2 * i + 1), row.elapsed});
    }

    void addError(const Row& row, double error) { error_.add({row.t, error, row.elapsed}); }

    Trace finish(const Series& like) const
    {
        const auto seriesOf = [&](const auto& thinner) {
            return Series{like.role, like.label, like.look, thinner.points(),
                          like.everyStep && thinner.isComplete()};
        };
        Trace trace{{}, seriesOf(plane_), seriesOf(energy_), seriesOf(error_), seriesOf(energyError_)};
        std::ranges::transform(plots_, std::back_inserter(trace.plots), seriesOf);
        std::ranges::transform(animation_, std::back_inserter(trace.animation), seriesOf);
        return trace;
    }

private:
    Evaluator<double> probe_;
    Evaluator<double> plotted_;
    double startEnergy_;
    double energyUnit_;
    bool wantsPlot_;
    bool wantsPlane_;
    bool wantsEnergy_;
    std::vector<Envelope> plots_;
    PathThinner plane_;
    Envelope energy_;
    Envelope energyError_;
    Envelope error_;
    std::vector<PathThinner> animation_;
};

/// Tells the true solution's noise from its motion. Its state is good to about nine digits, so what a
/// quantity does under a change in the ninth digit of each variable is noise. A quantity that varies by no
/// more than that, such as energy - energy0, is constant.
class NoiseFloor {
public:
    NoiseFloor(Evaluator<double> quantities, std::size_t count)
        : quantities_(std::move(quantities)), floors_(count)
    {
    }

    void add(const Row& row)
    {
        constexpr double nudge = 1e-9;
        quantities_.run(row.t, row.y);
        std::vector<double> plain(floors_.size());
        for (int i = 0; i < std::ssize(plain); ++i)
            plain[i] = quantities_.output(i);
        std::vector<double> nudged(row.y.begin(), row.y.end());
        // By unequal shares, or a difference of two variables would not feel it.
        for (std::size_t k = 0; k < nudged.size(); ++k)
            nudged[k] *= 1 + nudge * (1 + std::fmod(0.618 * static_cast<double>(k), 1.0));
        quantities_.run(row.t, nudged);
        // A jump between the two is no noise, so the median counts rather than the largest.
        for (int i = 0; i < std::ssize(plain); ++i)
            if (const double change = std::abs(quantities_.output(i) - plain[i]); std::isfinite(change))
                floors_[i].push_back(change);
    }

    /// Makes the curve of one quantity level if it is only noise, and returns whether it was. The curve
    /// counts in multiples of `unit`.
    bool level(Series& curve, std::size_t quantity, double unit = 1)
    {
        std::vector<double>& changes = floors_[quantity];
        const std::optional<Range> extent = extentOf(curve.points, &Point::y);
        if (changes.empty() || !extent)
            return false;
        std::ranges::sort(changes);
        const double floor = changes[changes.size() / 2] / unit;
        if (extent->span() > floor)
            return false;
        for (Point& point : curve.points)
            point.y = std::abs(extent->min) <= floor ? 0 : extent->min;
        return true;
    }

private:
    Evaluator<double> quantities_;
    std::vector<std::vector<double>> floors_; ///< For each quantity, its change at each sample.
};

/// Enough that the true solution is smooth, even where the trial's own steps are not.
std::int64_t exactSamples(const Schedule& schedule, double shown)
{
    const double steps = std::min(shown / schedule.meanStep(), 1e9);
    return std::llround(schedule.tolerance ? 4000
                                           : std::max({1200.0, std::min(6 * steps, 4000.0), steps,
                                                       std::min(10 * shown, 50 * steps)}));
}

} // namespace

CurveLook lookOf(const Plan& plan, std::size_t trial)
{
    const Method& method = plan.trials[trial].method;
    CurveLook look{method.shippedIndex};
    std::vector<std::string> ownMethods;
    for (std::size_t i = 0; i <= trial; ++i) {
        const Method& other = plan.trials[i].method;
        look.variant +=
            i < trial && other.id == method.id && !plan.trials[i].sharesLook && !plan.trials[trial].sharesLook
                ? 1
                : 0;
        if (other.shippedIndex < 0 && std::ranges::find(ownMethods, other.id) == ownMethods.end())
            ownMethods.push_back(other.id);
    }
    if (method.shippedIndex < 0)
        look.style = static_cast<int>(std::ssize(shippedMethods()) +
                                      (std::ranges::find(ownMethods, method.id) - ownMethods.begin()));
    return look;
}

bool anyNeeds(const std::vector<ChartKind>& charts, TraceNeed need)
{
    return std::ranges::any_of(charts, [&](ChartKind kind) { return (infoOn(kind).needs & need) != 0; });
}

std::optional<Trace> traceTrial(const Plan& plan, const ChartSetup& setup, std::size_t index,
                                Reference& reference, const Progress& progress)
{
    const Trial& trial = plan.trials[index];
    const bool wantsError = anyNeeds(setup.charts, NeedsError);
    const double from = setup.showFrom - trial.schedule.meanStep();
    Tracer tracer(plan, setup.charts, *trial.system, false);
    Run run(trial);
    do {
        if (run.time() >= from)
            tracer.add(run.row());
        if (run.time() >= from && wantsError)
            tracer.addError(run.row(), reference.errorOf(run.row()));
        if (run.steps() % stepsBetweenReports(*trial.system) == 0 && !goOn(progress, run.shareDone()))
            return std::nullopt;
    } while (run.advance());

    Trace trace = tracer.finish({.label = trial.label, .look = lookOf(plan, index), .everyStep = true});
    constexpr double notKnown = std::numeric_limits<double>::quiet_NaN();
    const double start = startEnergy(*trial.system);
    trace.outcome = {run.steps(),
                     run.evaluations(),
                     run.ending() == Ending::Finished ? reference.errorOf(run.row()) : notKnown,
                     start == 0 ? notKnown : (run.row().energy - start) / std::abs(start),
                     run.trouble(),
                     run.rejections()};
    return trace;
}

std::optional<Trace> traceExact(const Plan& plan, const ChartSetup& setup, const Trial& like,
                                Reference& reference, const Progress& progress)
{
    const System& system = *like.system;
    const Schedule& schedule = like.schedule;
    const double from = std::min(setup.showFrom, schedule.duration);
    const std::int64_t samples = exactSamples(schedule, schedule.duration - from);
    Evaluator<double> energy(system.energy.value_or(system.rates));
    Tracer tracer(plan, setup.charts, system, true);
    NoiseFloor plotNoise(Evaluator<double>(plan.plotFor(system)), plan.plot.size());
    NoiseFloor energyNoise(energy, 1);

    Row row;
    Jumps jumps(system);
    bool hasEnded = false;
    for (; row.step <= samples && !hasEnded; ++row.step) {
        row.elapsed =
            from + (schedule.duration - from) * static_cast<double>(row.step) / static_cast<double>(samples);
        row.t = system.startTime + (schedule.direction == Direction::Backward ? -row.elapsed : row.elapsed);
        const std::span<const double> y = reference.at(row.t);
        if (y.empty())
            break;
        row.y.assign(y.begin(), y.end());
        energy.run(row.t, y);
        row.energy = energy.output(0);
        tracer.add(row);
        if (constexpr int noiseSamples = 64; row.step % (samples / noiseSamples) == 0) {
            plotNoise.add(row);
            energyNoise.add(row);
        }
        hasEnded = row.step > 0 && jumps.endsRun(row.t, y);
        if (row.step % stepsBetweenReports(system) == 0 &&
            !goOn(progress, static_cast<double>(row.step) / static_cast<double>(samples)))
            return std::nullopt;
    }

    Trace trace = tracer.finish({.role = Series::Role::Exact, .label = reference.label()});
    for (std::size_t i = 0; i < trace.plots.size(); ++i)
        plotNoise.level(trace.plots[i], i);
    if (energyNoise.level(trace.energy, 0, energyUnit(system)))
        trace.energyError.points.clear();
    if (row.step <= samples && !hasEnded) {
        trace.knownFor = row.elapsed;
        trace.outcome.trouble = phrase("The true solution cannot be computed beyond t = %1.").arg(row.t);
    }
    return trace;
}

} // namespace dtlab
