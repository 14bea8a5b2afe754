#include "core/experiment/recording.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/engine/pipeline.h"
#include "core/experiment/experiment_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace dtlab {
namespace {

constexpr int recordingFormat = 1;
constexpr std::string_view recordingTitle = "# dtlab recording";
constexpr std::string_view hashesTitle = "\n# state hashes";

struct RecordingHead {
    Node keys; ///< Of the experiment.
    int engine = 0;
    std::int64_t states = 0;
    std::size_t length = 0;
};

Message cutShort(const Place& place)
{
    return phrase("The recording is cut short: its end is missing.").at(place);
}

Result<RecordingHead> readHead(std::string_view text, const std::string& source)
{
    if (trimmed(text).empty())
        return failure(phrase("The file is empty.").at({source}));
    if (!looksLikeRecording(text))
        return failure(
            phrase("This is not a recording. Make one with: dtlab run --record FILE").at({source}));
    RecordingHead head{.length = text.find(hashesTitle)};
    if (head.length == std::string_view::npos)
        return failure(cutShort({source}));

    Reader in;
    // Its inputs grow with its length, so only its size limits them.
    head.keys = in.take(parseToml(text.substr(0, head.length), source, std::numeric_limits<int>::max()));
    in.require(head.keys, "recording");
    if (!in.failed()) {
        const Node& about = entryOrTable(head.keys, "recording");
        in.table(about, {in.format(recordingFormat),
                         {"engine", [&](const Node& node) { head.engine = in.count(node, 0, 1'000'000); }},
                         {"steps", [&](const Node& node) {
                              head.states = in.wholeNumber(node, 0, limits::steps) + 1;
                          }}});
        in.require(about, "engine");
        in.require(about, "steps");
    }
    eraseEntries(head.keys, {"recording"});
    return in.finish(head);
}

Result<std::vector<std::uint64_t>> readHashes(std::string_view text, const RecordingHead& head, Place place)
{
    constexpr std::size_t digits = 16;
    std::vector<std::uint64_t> hashes;
    place.line = static_cast<int>(std::ranges::count(text.substr(0, head.length), '\n')) + 1;
    for (std::size_t start = head.length + 1, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        ++place.line;
        const std::string_view line = trimmed(text.substr(start, end - start));
        if (line.empty() || line.starts_with('#'))
            continue;
        if (line.size() < digits && end == text.size())
            return failure(cutShort(place));
        const char* last =
            std::from_chars(line.data(), line.data() + line.size(), hashes.emplace_back(), 16).ptr;
        if (line.size() != digits || last != line.data() + digits)
            return failure(phrase("A state hash is 16 hexadecimal digits.").at(place));
        if (std::ssize(hashes) > head.states)
            return failure(phrase("The recording has more hashes than steps.").at(place));
    }
    if (std::ssize(hashes) < head.states)
        return failure(cutShort(place));
    return hashes;
}

} // namespace

bool Recording::isComparable() const
{
    return engine == engineRevision;
}

Recording recordingOf(SceneExperiment experiment, Script script, std::vector<std::uint64_t> hashes)
{
    const std::int64_t steps = std::ssize(hashes) - 1;
    script.cutAfter(std::max<std::int64_t>(steps - 1, 0));
    experiment.stepping = {.dt = experiment.stepping.dt, .steps = steps};
    experiment.scene.events = std::move(script.events);
    return {std::move(experiment), engineRevision, std::move(hashes)};
}

std::string writeRecording(const Recording& recording)
{
    std::string text =
        fmt::format("{}\nrecording = {{ format = {}, engine = {}, steps = {} }}\n{}{}\n", recordingTitle,
                    recordingFormat, recording.engine, recording.hashes.size() - 1,
                    writeExperiment(recording.experiment).value(), hashesTitle);
    for (const std::uint64_t hash : recording.hashes)
        text += fmt::format("{:016x}\n", hash);
    return text;
}

bool looksLikeRecording(std::string_view text)
{
    return trimmed(text).starts_with(recordingTitle);
}

Result<Recording> readRecording(std::string_view text, const std::string& source)
{
    return readHead(text, source).and_then([&](const RecordingHead& head) {
        Reader in;
        const Experiment experiment = in.take(readExperiment({head.keys}));
        std::vector<std::uint64_t> hashes = in.take(readHashes(text, head, {source}));
        const Message notScene = phrase("A recording must be of a scene.").at(head.keys.place);
        Recording recording{in.take(experiment.on<SceneSubject>(notScene)), head.engine, std::move(hashes)};
        recording.experiment.stepping.overrideWith({.steps = head.states - 1});
        return in.finish(std::move(recording));
    });
}

Result<Node> experimentKeysOf(std::string_view recording, const std::string& source)
{
    return readHead(recording, source).map([](const RecordingHead& head) { return head.keys; });
}

void Replay::compare(const Recording& recording, const SceneRun& run)
{
    // A world that blew up got no further, so the recording's next state is the one that differs.
    const std::int64_t state = run.steps() + (run.blewUp() ? 1 : 0);
    if (state >= std::ssize(recording.hashes) || firstDifference)
        return;
    steps = std::max(steps, run.steps());
    if (recording.isComparable() && (run.blewUp() || run.world().hash() != recording.hashes[state]))
        firstDifference = state;
}

Message Replay::verdict(const Recording& recording, const Schedule& schedule) const
{
    if (!recording.isComparable())
        return phrase(
                   "Replayed %1 steps. The hashes cannot be compared: they are from revision %2 of the engine, and this is %3.")
            .arg(steps)
            .arg(recording.engine)
            .arg(engineRevision);
    if (firstDifference)
        return phrase("The replay first differs at step %1, t = %2.")
            .arg(*firstDifference)
            .arg(schedule.timeOf(*firstDifference));
    return phrase("%1 of %2 steps replayed, bit for bit.").arg(steps).arg(recording.hashes.size() - 1);
}

Replay replay(const Recording& recording, SceneRun run, const Progress& progress)
{
    Replay result;
    result.compare(recording, run);
    for (bool going = true; going && !result.firstDifference && goOn(progress, run.shareDone());) {
        going = run.advance();
        result.compare(recording, run);
    }
    return result;
}

} // namespace dtlab
