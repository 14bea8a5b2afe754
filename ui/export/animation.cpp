#include "ui/export/animation.h"

#include "core/scenes/burst.h"
#include "core/scenes/variants.h"
#include "ui/export/figure_files.h"
#include "ui/export/figure_painter.h"
#include "ui/export/gif_writer.h"
#include "ui/export/microscope_figure.h"

#include <QDir>

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

/// Gives each method a second of its own.
Range takeTurns(std::vector<Chart>& charts)
{
    std::vector<CurveLook> looks;
    const auto turnOf = [&](const CurveLook& look) {
        if (std::ranges::count(looks, look) == 0)
            looks.push_back(look);
        return static_cast<double>(std::ranges::find(looks, look) - looks.begin());
    };
    for (Chart& chart : charts) {
        for (Series& series : chart.series) {
            const double each =
                series.role == Series::Role::Curve ? 0.8 / static_cast<double>(series.points.size()) : 0;
            if (const std::optional<CurveLook> look = series.look)
                for (std::size_t i = 0; i < series.points.size(); ++i)
                    series.points[i].time = turnOf(*look) + 0.1 + each * static_cast<double>(i);
        }
        for (Note& note : chart.notes)
            note.at.time = note.look ? turnOf(*note.look) + 0.9 : note.at.time;
    }
    return {0, std::max(1.0, static_cast<double>(looks.size()))};
}

/// Runs a figure's scene again, and poses the figure at any later time.
class SceneFilm {
public:
    /// `end` is the figure at the film's end.
    SceneFilm(const SceneSubject& subject, const Figure& end) : lastWorlds_(end.otherWorlds)
    {
        lastWorlds_.insert(lastWorlds_.begin(), end.world.value_or(World()));
        for (const SceneVariant& variant : variantsOf(subject).value_or(std::vector<SceneVariant>()))
            runs_.push_back(SceneRun::of(variant.subject).value());
    }

    void pose(Figure& figure)
    {
        double time = 0;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            SceneRun& run = runs_[i];
            // A run that has blown up before the end stays as the end shows it.
            const bool isOver = figure.time > lastWorlds_[i].time + run.schedule().meanStep();
            while (!isOver && run.isBehind(figure.time) && run.advance()) {
            }
            (i == 0 ? figure.world.emplace() : figure.otherWorlds[i - 1]) =
                isOver ? lastWorlds_[i] : run.world();
            time = std::max(time, run.time());
        }
        figure.title = sceneTitle(figure.experiment, time);
    }

    const SceneRun& run() const { return runs_.front(); }

private:
    std::vector<SceneRun> runs_;
    std::vector<World> lastWorlds_;
};

/// The slow motion with which the film of an explosion ends.
Result<void> forEachFrameOf(const Burst& burst, Figure figure, const FrameSink& sink)
{
    const int frames = static_cast<int>(std::lround(Burst::showingTime * framesPerSecond));
    for (int frame = 1; frame <= frames; ++frame) {
        figure.world = burst.at(static_cast<double>(frame) / frames);
        if (Result<void> taken = sink(figure, frame == frames); !taken)
            return taken;
    }
    return {};
}

/// Walks on from the microscope's stop, as the arrow keys would: through the rest of its stage if it stands
/// inside one, and otherwise through the stages of its sub-step.
Result<void> forEachFrameOfWalk(Figure figure, const Progress& progress, const FrameSink& sink)
{
    constexpr std::size_t mostStops = 24;
    const std::shared_ptr<const Walk> walk = figure.inspection->walk;
    std::vector<Stop> stops{figure.inspection->closeup.stop};
    const Stop first = stops.front();
    const Stride stride = first.part != Stop::whole        ? Stride::Part
                          : first.iteration != Stop::whole ? Stride::Iteration
                                                           : Stride::Stage;
    for (std::optional<Stop> next; stops.size() < mostStops && (next = walk->beside(stops.back(), stride, 1));
         stops.push_back(*next))
        if (stride == Stride::Stage ? walk->runs()[next->run].substep != walk->runs()[first.run].substep
                                    : next->run != first.run)
            break;
    // Only some stages have a residual, so its chart would change the layout from stage to stage.
    if (stride == Stride::Stage && figure.charts.size() > 1)
        std::erase_if(figure.charts, [](const Chart& chart) { return chart.kind == ChartKind::Residual; });

    const double asked = figure.experiment.figure.seconds;
    const auto each = std::max(
        1L, std::lround((asked > 0 ? asked / static_cast<double>(stops.size()) : 1) * framesPerSecond));
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (!goOn(partOf(progress, i, stops.size()), 0))
            return failure(stoppedByUser());
        showStop(figure, stops[i]);
        for (long frame = 1; frame <= each; ++frame)
            if (Result<void> taken = sink(figure, i + 1 == stops.size() && frame == each); !taken)
                return taken;
    }
    return {};
}

} // namespace

std::optional<Range> timesOf(const std::vector<Chart>& charts)
{
    std::optional<Range> times;
    for (const Chart& chart : charts)
        for (const Series& series : chart.series)
            for (const Point& point : series.points)
                if (const double time = point.time; std::isfinite(time))
                    times = times ? Range{std::min(times->min, time), std::max(times->max, time)}
                                  : Range{time, time};
    return times && times->span() > 0 ? times : std::nullopt;
}

Result<void> forEachFrame(Figure figure, const Progress& progress, const FrameSink& sink)
{
    if (figure.inspection)
        return forEachFrameOfWalk(std::move(figure), progress, sink);
    std::optional<SceneFilm> scene;
    if (const auto* subject = std::get_if<SceneSubject>(&figure.experiment.subject))
        scene.emplace(*subject, figure);
    const std::optional<Range> unfolding = scene ? Range{0, figure.time} : timesOf(figure.charts);
    Range times = unfolding ? *unfolding : takeTurns(figure.charts);
    times.max = unfolding ? std::clamp(figure.time, times.min, times.max) : times.max;

    const double asked = figure.experiment.figure.seconds;
    const double seconds =
        asked > 0 ? asked : std::clamp(times.span(), scene ? 1.0 : 3.0, scene ? 20.0 : 8.0);
    const int frames = static_cast<int>(std::lround(seconds * framesPerSecond)) + 1;
    for (int frame = 0; frame < frames; ++frame) {
        const double share = static_cast<double>(frame) / (frames - 1);
        if (!goOn(progress, share))
            return failure(stoppedByUser());
        figure.time = std::lerp(times.min, times.max, share);
        figure.isMoving = unfolding.has_value();
        if (scene)
            scene->pose(figure);
        if (Result<void> taken = sink(figure, frame + 1 == frames && !figure.isBurst); !taken)
            return taken;
    }
    return scene && figure.isBurst ? forEachFrameOf(Burst(scene->run()), figure, sink) : Result<void>();
}

Result<QByteArray> gifOf(const Figure& figure, Typesetter& typesetter, const Progress& progress)
{
    Figure opaque = figure;
    // A GIF has no half-transparent pixels for the edges of its lines.
    opaque.experiment.figure.transparent = false;
    const Result<QImage> last = figureImage(opaque, typesetter);
    if (!last)
        return failure(last.error());

    std::optional<GifWriter> gif;
    const auto add = [&](const Figure& frame, bool isLast) {
        return figureImage(frame, typesetter).map([&](const QImage& image) {
            if (!gif)
                gif.emplace(std::vector{image, *last});
            gif->add(image, isLast ? 100 : 100 / framesPerSecond);
        });
    };
    return forEachFrame(opaque, progress, add).and_then([&]() -> Result<QByteArray> {
        QByteArray bytes = gif ? gif->finish() : QByteArray();
        if (bytes.isEmpty())
            return failure(outOfMemory());
        return bytes;
    });
}

Result<void> saveFrames(const Figure& figure, const QString& folder, Typesetter& typesetter,
                        const Progress& progress)
{
    const auto pathOf = [&](int number) {
        return QDir(folder).filePath(QString("frame-%1.png").arg(number, 4, 10, QChar('0')));
    };
    int count = 0;
    return makeFolder(folder)
        .and_then([&] {
            return forEachFrame(figure, progress, [&](const Figure& frame, bool /*isLast*/) {
                return saveFigure(frame, pathOf(++count), typesetter);
            });
        })
        .map([&] {
            while (QFile::remove(pathOf(++count))) {
            }
        });
}

} // namespace dtlab
