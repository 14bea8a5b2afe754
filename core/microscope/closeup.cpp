#include "core/microscope/closeup.h"

#include <algorithm>

namespace dtlab {
namespace {

using Box3 = Eigen::AlignedBox3d;

/// More marks than these would only be a blur.
constexpr std::size_t mostSketchedParts = 1500;

Box3 boundsOfBody(const Body& body)
{
    const Vec3 extent =
        body.shape == Shape::Sphere ? body.halfSize : Vec3(body.axes.cwiseAbs() * body.halfSize);
    return {body.x - extent, body.x + extent};
}

/// Around the part's bodies, or its particles and their neighbours. A fixed body may be a whole floor, and is
/// left out unless it is no larger than the rest.
Box3 boundsOfPart(const Part& part, const World& world)
{
    Box3 bounds;
    for (const int index : particlesOf(part, world)) {
        const Vec3 reach = Vec3::Constant(0.6 * world.latticeOf(world.objectOfParticle(index))->longestEdge);
        bounds.extend(Box3(world.particles[index].x - reach, world.particles[index].x + reach));
    }
    for (const bool isFixed : {false, true}) {
        for (const int index : bodiesOf(part, world)) {
            const Body& body = world.bodies[index];
            const bool fits = bounds.isEmpty() || (!isFixed && part.kind != Part::Kind::ParticleContact) ||
                              boundsOfBody(body).sizes().norm() < 2 * bounds.sizes().norm();
            if (body.fixed == isFixed && body.shape != Shape::Ground && fits)
                bounds.extend(boundsOfBody(body));
        }
    }
    return bounds;
}

/// Of all that can move.
Box3 boundsOfMovers(const World& world)
{
    Box3 bounds;
    for (const Body& body : world.presentBodies())
        if (!body.fixed)
            bounds.extend(boundsOfBody(body));
    for (const Particle& particle : world.particles)
        bounds.extend(particle.x);
    return bounds;
}

/// Explains parts, from the world on either side of one stop.
struct Examination {
    const StageGuide& guide;
    const StageRun& run;
    const Stop& stop;
    const Sighting& seen;

    void explain(const Part& part, Sketch& sketch, Working& working) const
    {
        guide.explain({seen.before, seen.after, part, run.dt, stop.iteration <= 0,
                       stop.iteration == Stop::whole, sketch, working});
    }
};

/// How much a sketch has to show, by which the busiest of several parts is chosen.
double activityOf(const Sketch& sketch)
{
    double activity = 0;
    for (const Annotation& mark : sketch.marks)
        activity += mark.isResult ? mark.vector.norm() : 0;
    return activity;
}

/// Draws all the parts without their labels, and returns the one with the longest arrows.
std::optional<Part> sketchAll(const Examination& examination, const Parts& parts, Sketch& sketch)
{
    std::optional<Part> busiest;
    double most = 0;
    const std::size_t stride = 1 + parts.size() / mostSketchedParts;
    for (std::size_t i = 0; i < parts.size(); i += stride) {
        Sketch own;
        Working unused;
        examination.explain(parts[i], own, unused);
        if (!busiest || activityOf(own) > most) {
            busiest = parts[i];
            most = activityOf(own);
        }
        for (Annotation& mark : own.marks) {
            // Constraints share their bodies and particles, whose arrows need drawing only once.
            const auto isSame = [&](const Annotation& other) {
                return other.kind == mark.kind && other.points == mark.points && other.vector == mark.vector;
            };
            const bool isClutter =
                examination.guide.givesTurns && mark.kind != Annotation::Kind::Ring &&
                mark.kind != Annotation::Kind::Dot &&
                (mark.kind != Annotation::Kind::Arrow || mark.quantity == Annotation::Quantity::Direction);
            mark.label = parts.size() == 1 ? mark.label : "";
            if ((parts.size() == 1 || !isClutter) && std::ranges::none_of(sketch.marks, isSame))
                sketch.marks.push_back(std::move(mark));
        }
    }
    return busiest;
}

/// While one constraint has its turn, the velocities of the other bodies show how far the solve has got.
void sketchBystanders(const Part& part, const World& world, Sketch& sketch)
{
    const std::vector<int> own = bodiesOf(part, world);
    for (int index = 0; index < std::ssize(world.presentBodies()) && !own.empty(); ++index)
        if (const Body& body = world.bodies[index]; body.moves() && std::ranges::count(own, index) == 0)
            sketch.arrow(Annotation::Quantity::Velocity, Hue::Plain, body.x, body.velocity.v).isEarlier =
                true;
}

void chooseScales(Closeup& closeup, const Parts& parts, const Sighting& seen, const StageRun& run,
                  Solver solver)
{
    const auto atLeast = [&](Annotation::Quantity quantity, double size) {
        double& full = closeup.fullScale[static_cast<std::size_t>(quantity)];
        full = std::fmax(full, size);
    };
    for (const Annotation& mark : closeup.sketch.marks)
        if (closeup.frame.contains(mark.points.front()))
            atLeast(mark.quantity, mark.vector.norm());
    if (solver == Solver::Positions && !run.residuals.empty())
        atLeast(Annotation::Quantity::Move, run.residuals.front() / 2);
    if (solver != Solver::Velocities)
        return;
    for (const Part& part : parts) {
        for (const int index : bodiesOf(part, seen.after)) {
            const Body& body = seen.atStage.bodies[index];
            atLeast(Annotation::Quantity::Velocity, body.velocity.v.norm());
            if (body.moves() && part.kind == Part::Kind::Manifold)
                atLeast(Annotation::Quantity::Impulse,
                        seen.after.manifolds[part.index].normalImpulse.maxCoeff());
        }
    }
}

/// It closes in only where that shows more. A small scene stays still, and is seen whole.
Box3 frameFor(const Parts& parts, const Sighting& seen, const Sketch& sketch)
{
    Box3 frame;
    for (const Part& part : parts)
        frame.extend(boundsOfPart(part, seen.after));
    const Box3 whole = boundsOfMovers(seen.atStage);
    const double worthwhileZoom = seen.after.particles.empty() ? 3.1 : 1.5;
    if (frame.isEmpty() || whole.sizes().maxCoeff() < worthwhileZoom * frame.sizes().maxCoeff())
        frame.extend(whole);
    for (const Annotation& mark : sketch.marks)
        if (mark.kind != Annotation::Kind::Arrow)
            for (const Vec3& point : mark.points)
                frame.extend(point);
    return frame;
}

/// Where a stage only loops over its constraints, the function that has the formula.
std::optional<std::string_view> solvingFunctionOf(Part::Kind kind)
{
    return kind == Part::Kind::Link       ? "projectLink"
           : kind == Part::Kind::Tether   ? "projectTether"
           : kind == Part::Kind::Manifold ? std::optional("solveNormal")
                                          : std::nullopt;
}

Chart residualChart(const StageRun& run, Solver solver, const Stop& stop)
{
    constexpr double inMillimetres = 1000;
    Series curve{.look = lookOf(Hue::Red), .everyStep = true};
    for (const double residual : run.residuals)
        curve.points.push_back({static_cast<double>(curve.points.size()), inMillimetres * residual});
    // Within an iteration, the last error that is known is that of its start.
    const int done = stop.iteration == Stop::whole ? run.iterations()
                                                   : stop.iteration + (stop.part == Stop::whole ? 1 : 0);
    const double worst = std::fmax(inMillimetres * std::ranges::max(run.residuals), 1e-6);
    const double top = std::isfinite(worst) ? 1.08 * worst : 1;
    const Series now{.role = Series::Role::Guide, .points = {{1.0 * done, 0}, {1.0 * done, top}}};
    const Series here{.role = Series::Role::Dots, .points = {curve.points[done]}};
    return {.kind = ChartKind::Residual,
            .title = infoOn(ChartKind::Residual).name,
            .x = {.name = phrase("iterations"), .range = {0, std::max(5.0, 1.0 * run.iterations())}},
            .y = {.unit = solver == Solver::Positions ? "mm" : "mm/s", .range = {0, top}},
            .series = {now, curve, here}};
}

Message placeOf(const Walk& walk, const Stop& stop, const std::optional<Part>& part)
{
    const StageRun& run = walk.runs()[stop.run];
    Message place;
    const auto add = [&](const Message& name, int index, int count) {
        const Message counted = phrase("%1 %2 of %3").arg(name).arg(index + 1).arg(count);
        place = place.empty() ? counted : phrase("%1 · %2").arg(place).arg(counted);
    };
    if (walk.substeps() > 1)
        add(phrase("Sub-step"), run.substep, walk.substeps());
    if (run.fineStep >= 0)
        add(phrase("Fine step"), run.fineStep, walk.end().settings.clothSubsteps);
    if (stop.iteration != Stop::whole)
        add(phrase("Iteration"), stop.iteration, run.iterations());
    if (stop.part != Stop::whole && part)
        add(nameOf(part->kind), stop.part, run.parts);
    return place;
}

} // namespace

Closeup closeupOf(const Walk& walk, const Stop& stop, const Scene& scene)
{
    const StageRun& run = walk.runs()[stop.run];
    const StageGuide guide = guideTo(run.stage);
    Sighting seen = walk.sight(stop);
    const Examination examination{guide, run, stop, seen};
    Closeup closeup{
        .stop = stop, .scene = scene, .title = guide.title, .summary = guide.summary, .source = run.stage};

    Parts parts = run.isIdle ? Parts() : guide.parts(seen.atStage, seen.after);
    std::optional<Part> subject = seen.part;
    if (stop.part != Stop::whole) {
        subject = subject.value_or(parts[std::min<std::size_t>(stop.part, parts.size() - 1)]);
        parts = {*subject};
        if (guide.solver == Solver::Velocities)
            sketchBystanders(*subject, seen.after, closeup.sketch);
        examination.explain(*subject, closeup.sketch, closeup.working);
        closeup.subject = nameOf(*subject, seen.after, scene);
        closeup.source = seen.stage;
        for (const int body : bodiesOf(*subject, seen.after))
            closeup.objects.push_back(seen.after.objectOfBody(body));
        for (const int particle : particlesOf(*subject, seen.after))
            closeup.objects.push_back(seen.after.objectOfParticle(particle));
    } else if (subject = sketchAll(examination, parts, closeup.sketch); subject) {
        // The numbers are of one part. A constraint's formula holds only across its own turn.
        Sketch unused;
        if (const std::optional<Stop> turn = seen.worstTurn) {
            const Sighting own = walk.sight(*turn);
            subject = own.part.value_or(*subject);
            Examination{guide, run, *turn, own}.explain(*subject, unused, closeup.working);
            closeup.source = own.stage;
        } else if (!guide.givesTurns) {
            examination.explain(*subject, unused, closeup.working);
        }
        const Message name = nameOf(*subject, seen.after, scene);
        closeup.subject =
            parts.size() == 1 && run.iterations() < 2 ? name : phrase("For example, %1").arg(name);
    }
    if (subject && guide.solver != Solver::None && isStandardStage(closeup.source))
        closeup.source = solvingFunctionOf(subject->kind).value_or(closeup.source);

    closeup.part = subject;
    closeup.liesInPlane = liesInPlane(walk.frame().world);
    closeup.place = placeOf(walk, stop, subject);
    closeup.frame = frameFor(parts, seen, closeup.sketch);
    chooseScales(closeup, parts, seen, run, guide.solver);
    if (run.iterations() > 0) {
        closeup.residuals = residualChart(run, guide.solver, stop);
        closeup.working.input({"residual"}, closeup.residuals->series.back().points.front().y / 1000);
        closeup.working.input({"iterations_taken"}, run.iterations());
    }
    closeup.before = std::move(seen.before);
    closeup.after = std::move(seen.after);
    return closeup;
}

} // namespace dtlab
