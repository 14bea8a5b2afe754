#pragma once

#include "core/catalogue/catalogue.h"
#include "core/equations/plan.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/retype.h"
#include "core/files/field.h"
#include "core/language/clauses.h"
#include "core/logs/trajectory.h"
#include "core/outside/answers.h"
#include "core/outside/requests.h"
#include "lessons/files/user_files.h"
#include "lessons/model/declarations.h"
#include "lessons/model/read_lesson.h"
#include "lessons/progress/record.h"
#include "lessons/talk/slide_text.h"
#include "lessons/talk/talk_file.h"
#include "tests/support/logs.h"
#include "tests/support/loops.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <stdexcept>

// Each of our own parsers, with what must hold for any text at all. libFuzzer and the
// seeded test of damaged input share them. A broken promise is thrown as a logic_error.

namespace dtlab {

struct ParserTrial {
    const char* name;
    Result<void> (*read)(const std::string& text);
    std::vector<std::string> (*samples)(); ///< Good input, to be damaged.
};

namespace trials {

inline void promise(bool kept, const std::string& what)
{
    if (!kept)
        throw std::logic_error(what);
}

inline std::vector<std::string> textsOf(const QString& folder, const QString& pattern)
{
    QStringList paths;
    for (QDirIterator files(DTLAB_SOURCE "/" + folder, {pattern}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        paths.append(files.next());
    paths.sort();
    std::vector<std::string> texts;
    for (const QString& path : paths)
        texts.push_back(readTextFile(path).value());
    return texts;
}

inline std::vector<std::string> operator+(std::vector<std::string> first,
                                          const std::vector<std::string>& more)
{
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

inline void takeSomeSteps(const Plan& plan)
{
    for (const Trial& trial : plan.trials) {
        Run run(trial);
        while (run.steps() < 2 && run.advance())
            promise(std::ranges::all_of(run.row().y, [](double y) { return std::isfinite(y); }),
                    "A row is not finite.");
    }
}

inline Result<void> equations(const std::string& text)
{
    if (const Result<double> number = readNumber(text))
        promise(std::isfinite(*number), "A number is not finite.");
    EquationSubject experiment{.stepping = {.dt = {0.1}, .steps = 2},
                               .model = {.equations = typedLines(text, {"input"}, true)}};
    for (const std::string& name : freeNames(experiment.model.equations))
        experiment.values.push_back({.name = name, .value = 0.5, .inherited = true, .isGuess = true});
    return makePlan(experiment).map([&](const Plan& plan) {
        promise(!plan.system->text->echo.empty(), "The equations have no echo.");
        for (const Doubt& doubt : plan.doubts)
            promise(!doubt.alternative || rewritten(text, *doubt.alternative) != text,
                    "An alternative changes nothing.");
        takeSomeSteps(plan);
    });
}

inline Result<void> method(const std::string& text)
{
    static const EquationSubject spring = systemExperiment("oscillator").value();
    return readMethodFile(text, "input").and_then([](const Method& read) {
        EquationSubject experiment = spring;
        experiment.setMethods({read});
        return makePlan(experiment).map(takeSomeSteps);
    });
}

/// What can run can be saved, and what is saved reads back the same.
inline Result<void> experiment(const std::string& text)
{
    return readExperiment(text, "input").and_then([](const Experiment& read) {
        return read
            .visit([](const SceneSubject& subject) { return checkSceneRuns(subject); },
                   [](const EquationSubject& subject) { return makePlan(subject).map(takeSomeSteps); })
            .map([&] {
                const std::string saved = writeExperiment(read).value();
                const Result<std::string> again =
                    readExperiment(saved, "saved").and_then([](const Experiment& e) {
                        return writeExperiment(e);
                    });
                promise(again == saved,
                        again ? saved + "\nbecame\n" + *again : saved + again.error().report());
            });
    });
}

inline Result<void> recording(const std::string& text)
{
    return readRecording(text, "input").and_then([](const Recording& read) {
        return checkSceneRuns(read.experiment).map([&] {
            const Result<Recording> again = readRecording(writeRecording(read), "saved");
            promise(again && again->hashes == read.hashes, "A recording does not read back.");
        });
    });
}

inline Result<void> logTable(const std::string& text)
{
    return readLogTable(text, "input").and_then([](const LogTable& table) {
        return guessColumns(table)
            .and_then([&](const ColumnChoice& columns) { return trajectoryOf(table, columns); })
            .map([](const Trajectory& read) {
                promise(std::ranges::is_sorted(read.t.values) && read.x.values.size() == read.size(),
                        "A trajectory is out of order.");
            });
    });
}

inline Result<void> lesson(const std::string& text)
{
    return parseToml(text, "input").and_then(readLesson).map([](const Lesson& read) {
        for (const LessonStep& step : read.steps) {
            Values ones;
            for (const Measure& measure : step.measures)
                ones[measure.name] = 1;
            for (const Condition& claim : step.claims)
                promise(!claim.holds(ones) || !claim.withNumbers(ones).empty(), "A claim cannot be shown.");
        }
    });
}

inline Result<void> prose(const std::string& text)
{
    return parseProse(text, "input").map([](const Prose& read) {
        for (const auto& [id, page] : read.pages) {
            for (const Block& block : page.blocksOf(Block::Kind::Choice))
                partsOfChoice(block);
            for (const Block& block : page.blocks)
                for (const Blank& blank : blanksIn(block.text))
                    promise(block.text.substr(blank.start, blank.length).ends_with("}}"), "A blank is torn.");
        }
    });
}

/// Through a real file, so that the decoding of its bytes is tried too.
inline Result<void> progress(const std::string& text)
{
    static const QTemporaryDir folder;
    const auto read = [](const std::string& bytes) {
        QFile file(folder.filePath("progress.toml"));
        promise(file.open(QIODevice::WriteOnly) && file.write(QByteArray::fromStdString(bytes)) >= 0 &&
                    file.flush(),
                "No room for a scratch file.");
        return readRecord(file.fileName()).map(writeRecord);
    };
    return read(text).map([&](const std::string& saved) {
        promise(read(saved) == saved, "Progress does not read back:\n" + saved);
    });
}

inline Result<void> answer(const std::string& text)
{
    static const World start = buildWorld({.bodies = {BodySpec()}, .ropes = {RopeSpec()}});
    return readAnswer(text, start, true).map([](const Answer& read) {
        World world = start;
        applyAnswer(read, 0.01, world);
        promise(world.bodies[0].x.allFinite(), "A position is not finite.");
    });
}

inline Result<void> script(const std::string& text)
{
    const std::string merged = withReplaced(text, "function step() {}");
    promise(merged.find("function step() {}") != std::string::npos, "A declaration is lost.");
    return declarationsIn(text).empty() ? failure(verbatim("It declares nothing.")) : Result<void>();
}

inline Result<void> talk(const std::string& text)
{
    return parseTalkFile(text, {}).map([](TalkFile file) {
        for (std::size_t slide = 0; slide < file.slides.size(); ++slide) {
            const Node keys = file.keysOf(slide).value_or(Node{});
            for (const Node& version : Reader::list(entryOrTable(keys, "text")))
                if (const Result<SlideText> read =
                        parseSlideText(version.items.empty() ? version.text : version.items[0].text))
                    promise(read->partsAfter(read->presses).size() == read->pieces.size(), "A part is lost.");
            file.setKeys(slide, keys);
            promise(entryOrTable(file.keysOf(slide).value_or(Node{}), "title").text ==
                        entryOrTable(keys, "title").text,
                    "A title has changed.");
        }
    });
}

} // namespace trials

inline std::vector<ParserTrial> parserTrials()
{
    using namespace trials;
    using Texts = std::vector<std::string>;
    return {
        {"equations", equations,
         [] {
             return Texts{
                 "x'' = -k x - c x' # damped\nenergy = v^2/2 + k x²/2",
                 "dy/dt = y − t**2 + 1",
                 "r = sqrt(x^2 + y^2)\nx″ = -x/r^3\ny'' = -y/r³",
                 "θ'' = -ω² sin(θ) + max(1e-3, π)",
                 "mx'' + cx' + kx = F_0cos 2t + u(t - 1), 0 ≤ t ≤ 2, x(0) = x'(0) = 1",
                 "\\frac{d^2y}{dx^2} = -\\sqrt{|y|}\\,f(x)\nf(u) = \\begin{cases} 1 & u < 1 \\\\\n0 & \\text{otherwise} \\end{cases}",
                 "x[i]'' = x_{i+1} - sum(x[j], j = 1..i), i = 1..N\nN = 3, x[4] = 0\nx[i](0) = i, i = 1, \\dots, N",
                 "par a=1 b=2\ninit p=1\n2p'' + a q'' = if(p < b, 1, 0)\nq'' + p'' = ẋ\nx^(4) = q - q0"};
         }},
        {"method", method,
         [] {
             return textsOf("tests/samples", "tableau-*") + textsOf("core/catalogue/methods", "*radau5*") +
                    Texts{"v = v + a(x) * dt // kick\nx += v*dt;",
                          "const float h := 0.5f*dt\nlet k = f(t + h, y + h*f(t, y)); y += dt*k",
                          "x = x + (x - x_prev)*dt/dt_prev + a(x_old, v_old, t)*dt^2"};
         }},
        {"code", method,
         [] {
             Texts texts;
             for (const PastedLoop& loop : pastedLoops())
                 texts.emplace_back(loop.text);
             return texts;
         }},
        {"experiment", experiment,
         [] {
             return textsOf("core/catalogue/systems", "*.toml") +
                    textsOf("core/catalogue/showcases", "*.toml") + textsOf("tests/samples", "experiment-*");
         }},
        {"recording", recording, [] { return textsOf("tests/samples", "recording-*"); }},
        {"log", logTable,
         [] {
             return Texts{"t,x,v\n" + foreignLog(foreignEuler, "%1,%2,%3\n", 9).toStdString(),
                          "# run 3\nZeit (ms);Ort\n" +
                              foreignLog(foreignEuler, "%1;\"%2e-1\"\n", 9).replace('.', ',').toStdString(),
                          foreignLog(foreignEuler, "[0:01] t=%1 {\"x\": (%2, 0)}，v：%3\n", 9).toStdString(),
                          "id time[s] 位置\n" + foreignLog(foreignEuler, "a %1f −%2\n", 9).toStdString() +
                              "a 9 nan\n"};
         }},
        {"lesson", lesson, [] { return textsOf("lessons/course", "lesson.toml"); }},
        {"answer", answer,
         [] {
             return Texts{worldLine({.bodies = {BodySpec()}, .ropes = {RopeSpec()}}).value(),
                          R"({"unsupported": ["box", 3], "message": "TypeError", "line": 2})"};
         }},
        {"script", script, [] { return textsOf("engines", "*js"); }},
        {"talk", talk,
         [] { return textsOf("lessons/talks", "*.toml") + textsOf("tests/samples", "talk-*"); }},
        {"prose", prose, [] { return textsOf("lessons", "*.md"); }},
        {"progress", progress, [] { return textsOf("tests/samples", "progress-*.toml"); }},
    };
}

/// Whatever the text, it is read or refused with a reason. Returns whether it was read.
inline bool tryParser(const ParserTrial& trial, const std::string& text)
{
    const Result<void> read = trial.read(text);
    trials::promise(read || (!read.error().empty() && !read.error().report().empty()),
                    "A refusal gives no reason.");
    return read.has_value();
}

} // namespace dtlab
