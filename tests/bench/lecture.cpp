#include "lessons/engines/engine_process.h"
#include "tests/bench/targets.h"
#include "tests/support/experiments.h"
#include "ui/screens/screen.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QChartView>
#include <QFile>
#include <QHBoxLayout>
#include <QLineSeries>
#include <QLoggingCategory>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <fmt/format.h>
#include <sys/resource.h>

#include <ctime>

namespace dtlab {
namespace {

constexpr int watchedMs = 6000;

std::vector<double>& frameTimes()
{
    static std::vector<double> times;
    return times;
}

void noteFrame(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text)
{
    if (text.startsWith("frame "))
        frameTimes().push_back(text.section(' ', 1, 1).toDouble());
}

void runEventsFor(int milliseconds)
{
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

double peakMegabytes()
{
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : "";
    const QRegularExpressionMatch peak = QRegularExpression(R"(VmHWM:\s*(\d+))").match(text);
    return peak.hasMatch() ? peak.captured(1).toDouble() * 1024 / 1e6 : NAN;
}

/// The real window, presenting an experiment with all its curves.
struct Lecture {
    QTemporaryDir folder;
    Preferences preferences{folder.path()};
    MainWindow window{preferences, themes().front()};

    explicit Lecture(const std::string& toml)
    {
        window.openExperiment(must(readExperiment(toml, "bench")));
        window.lectern().presentShown();
        window.play();
        runEventsFor(1000);
    }

    Playback& playback() { return window.lectern().projection()->presentation().session().playback(); }
};

std::string sixMethodsFor(int seconds)
{
    return fmt::format(
        "system = 'oscillator'\ndt = 0.01\nduration = {}\ncharts = ['time', 'phase', 'energy']", seconds);
}

/// The 95th percentile. Quick frames are no use if the motion slows for them, so then it is infinite.
double framesWhilePlaying(const Playback& playback, int milliseconds)
{
    QLoggingCategory::setFilterRules("dtlab.frames.debug=true");
    qInstallMessageHandler(noteFrame);
    const double start = playback.time();
    QElapsedTimer clock;
    clock.start();
    runEventsFor(milliseconds);
    const bool keptUp = 1000 * (playback.time() - start) > 0.95 * static_cast<double>(clock.elapsed());
    return keptUp ? slowestOfTwenty(frameTimes()) : INFINITY;
}

double framesOf(const std::string& toml, double from)
{
    Lecture lecture(toml);
    lecture.playback().seek(from);
    runEventsFor(200);
    return framesWhilePlaying(lecture.playback(), watchedMs);
}

/// While another program computes without a pause.
double framesBesideBusyProgram(const std::string& toml)
{
    QProcess busy;
    busy.start("sh", {"-c", "while :; do :; done"});
    const double frames = busy.waitForStarted() ? framesOf(toml, 0) : NAN;
    busy.kill();
    busy.waitForFinished();
    return frames;
}

/// The longest time for which the window answers nothing, while the scene plays, is pushed and is rewound.
double longestStallIn(const std::string& toml)
{
    Lecture lecture(toml);
    ScenePlayer& player = lecture.window.lectern().projection()->presentation().session().scene().player();
    double longest = 0;
    QElapsedTimer sinceAnswer;
    QTimer asking;
    QObject::connect(&asking, &QTimer::timeout, [&] {
        longest = std::max(longest, static_cast<double>(sinceAnswer.nsecsElapsed()) / 1e6);
        sinceAnswer.start();
    });
    sinceAnswer.start();
    asking.start(1);
    runEventsFor(2 * watchedMs);
    player.act(action::Push{0, {1, 0, 0}});
    runEventsFor(watchedMs);
    lecture.playback().seek(lecture.playback().time() / 2);
    runEventsFor(watchedMs);
    return player.run().steps() > 0 ? longest : NAN;
}

/// The course's screen, with the editor and both worlds, from the moment that the engine first answers.
double framesOfPlayground()
{
    setScriptHost(DTLAB_PROGRAM);
    const QTemporaryDir folder;
    const CourseEntry entry = must(courseEntry("build-boxes"));
    RecordFile(folder.path()).change([id = must(loadLesson(entry.folder)).steps.back().id](Record& record) {
        record.lessons["build-boxes"].lastStep = id;
    });
    Preferences preferences(folder.path());
    MainWindow window(preferences, themes().front());
    must(window.openLesson(entry.id));
    window.showFullScreen();
    const Playback& playback = window.currentScreen()->playback();
    while (playback.time() < 0.1)
        runEventsFor(10);
    constexpr int firstPassMs = 4000; // After its end, a scene that loops only replays the answers.
    return framesWhilePlaying(playback, firstPassMs);
}

/// The plain way to draw the same: three charts of six series, each given its points anew in every frame.
double framesOfQtCharts()
{
    constexpr int points = 2000;
    QWidget window;
    auto* row = new QHBoxLayout(&window);
    std::vector<QLineSeries*> all;
    for (int i = 0; i < 3; ++i) {
        auto* view = new QChartView;
        view->setRenderHint(QPainter::Antialiasing);
        for (int method = 0; method < 6; ++method) {
            all.push_back(new QLineSeries);
            all.back()->append({{0, -6}, {20, 6}});
            view->chart()->addSeries(all.back());
        }
        view->chart()->createDefaultAxes();
        row->addWidget(view);
    }
    window.showFullScreen();
    for (int frame = 0; frame < 60; ++frame) {
        QElapsedTimer clock;
        clock.start();
        for (int series = 0; series < std::ssize(all); ++series) {
            QList<QPointF> curve;
            for (int n = 0; n < points + frame; ++n)
                curve.append({0.01 * n, (1 + series % 6) * std::cos(0.01 * n)});
            all[series]->replace(curve);
        }
        window.repaint();
        frameTimes().push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    return slowestOfTwenty(frameTimes());
}

double cpuWhilePaused()
{
    Lecture lecture("scene = 'mixed'");
    lecture.playback().pause();
    runEventsFor(4000); // The finer picture is drawn, and the list of keys goes.
    const std::clock_t before = std::clock();
    runEventsFor(watchedMs);
    return 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

struct PaintWatcher : QObject {
    bool hasPainted = false;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        hasPainted = hasPainted || event->type() == QEvent::Paint;
        return false;
    }
};

/// The slowest in the built-in lecture, from the press until the window has painted the slide.
double slowestSlideChange()
{
    const QTemporaryDir folder;
    Preferences preferences(folder.path());
    MainWindow window(preferences, themes().front());
    must(window.presentTalk("lecture"));
    Projection& projection = *window.lectern().projection();
    PaintWatcher sheet;
    projection.room()->findChild<QWidget*>("slide")->installEventFilter(&sheet);
    double slowest = 0;
    for (int slide = 1; slide < std::ssize(projection.presentation().talk()); ++slide) {
        runEventsFor(1000);
        QElapsedTimer clock;
        clock.start();
        projection.presentation().goTo(slide);
        // The sheet and the experiment on it are painted in one pass.
        for (sheet.hasPainted = false; !sheet.hasPainted;)
            QCoreApplication::processEvents();
        slowest = std::max(slowest, static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    return slowest;
}

/// What a PDF viewer must do for the same change: the mean time to draw a page of that lecture.
double pageOfPoppler()
{
    const QTemporaryDir folder;
    const QString pdf = folder.filePath("lecture.pdf");
    QProcess::execute(DTLAB_PROGRAM, {"export", "--talk", "lecture", "-o", pdf});
    QElapsedTimer clock;
    clock.start();
    QProcess::execute("pdftoppm", {"-scale-to", "1920", pdf, folder.filePath("page")});
    return static_cast<double>(clock.elapsed()) /
           static_cast<double>(QDir(folder.path()).entryList({"page*"}).size());
}

double memoryAfterPlaying(const std::string& toml)
{
    Lecture lecture(toml);
    lecture.playback().setSpeed(50);
    while (lecture.playback().isPlaying())
        runEventsFor(500);
    return lecture.playback().time() >= 3600 ? peakMegabytes() : NAN;
}

/// The fastest of five starts, until the program first writes to stderr that a frame is drawn.
double firstFrameOf(const QString& program, const QStringList& arguments)
{
    double fastest = INFINITY;
    for (int round = 0; round < 5; ++round) {
        const QTemporaryDir home;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", home.path());
        environment.insert("QT_LOGGING_RULES", "dtlab.frames.debug=true");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setReadChannel(QProcess::StandardError);
        QElapsedTimer clock;
        clock.start();
        process.start(program, arguments);
        while (process.waitForReadyRead() && !process.readAll().contains("frame")) {
        }
        fastest = std::min(fastest, static_cast<double>(clock.nsecsElapsed()) / 1e6);
        process.kill();
        process.waitForFinished();
    }
    return fastest;
}

double memoryOfCommand(const QString& line)
{
    const QTemporaryDir folder;
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.start(DTLAB_PROGRAM,
                  QProcess::splitCommand(line + " --system oscillator --method verlet --dt 0.01"));
    process.waitForFinished(-1);
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return process.exitCode() == 0 ? static_cast<double>(usage.ru_maxrss) / 1024 : NAN;
}

double showEmptyWindow()
{
    QWidget window;
    window.showFullScreen();
    window.repaint();
    std::fputs("frame\n", stderr);
    return peakMegabytes();
}

struct LectureTarget {
    std::string what;
    std::function<double()> ours;
    std::string peerName;
    std::function<double()> peer;
    double most;
    std::string unit;
    std::string screen = "screen.json";
};

std::vector<LectureTarget> lectureTargets()
{
    return {
        {"Lecture: frames of six methods in three charts", [] { return framesOf(sixMethodsFor(600), 0); },
         "Qt Charts' series", framesOfQtCharts, 16.7, "ms"},
        {"Lecture: the same, after an hour",
         [] { return framesOf(sixMethodsFor(3610), 3600); },
         {},
         {},
         16.7,
         "ms"},
        {"Lecture: frames of the mixed scene",
         [] { return framesOf("scene = 'mixed'", 0); },
         {},
         {},
         16.7,
         "ms"},
        {"Lecture: the mixed scene at 4K",
         [] { return framesOf("scene = 'mixed'", 0); },
         {},
         {},
         16.7,
         "ms",
         "screen-4k.json"},
        {"Lecture: the mixed scene, with one core taken",
         [] { return framesBesideBusyProgram("scene = 'mixed'"); },
         {},
         {},
         16.7,
         "ms"},
        {"Lecture: the longest stall, with a soft body of 30³ points",
         [] { return longestStallIn("[[soft]]\npoints = [30, 30, 30]\nposition = [0, 0.5, 0]"); },
         {},
         {},
         100,
         "ms"},
        {"Lecture: the slowest change of slide", slowestSlideChange, "poppler, an average page",
         pageOfPoppler, 100, "ms"},
        {"Outside: a step of the lessons' engine, in its slowest scene",
         slowestStepOfLessonsEngine,
         {},
         {},
         16.7,
         "ms"},
        {"Outside: frames of the lessons' playground", framesOfPlayground, {}, {}, 16.7, "ms"},
        {"Lecture: the first window", [] { return firstFrameOf(DTLAB_PROGRAM, {}); }, "An empty Qt window",
         [] { return firstFrameOf(QApplication::applicationFilePath(), {"--measure", "empty"}); }, 500, "ms"},
        {"Lecture: CPU time in 6 s of pause", cpuWhilePaused, {}, {}, 5, "ms"},
        {"Memory: a run of 10⁸ steps", [] { return memoryOfCommand("run --every 1000 --steps 1e8"); },
         "100 steps", [] { return memoryOfCommand("run --steps 100"); }, 100, "MB"},
        {"Memory: the charts of 10⁸ steps", [] { return memoryOfCommand("export -o a.png --steps 1e8"); },
         "100 steps", [] { return memoryOfCommand("export -o a.png --steps 100"); }, 100, "MB"},
        {"Memory: an hour of six methods", [] { return memoryAfterPlaying(sixMethodsFor(3600)); },
         "An empty Qt window", showEmptyWindow, 250, "MB"},
        {"Memory: an hour of the mixed scene",
         [] { return memoryAfterPlaying("scene = 'mixed'\nduration = 3600"); },
         {},
         {},
         250,
         "MB"},
    };
}

double inOwnProcess(const std::string& name, const std::string& screen)
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", offscreenPlatform(screen).c_str());
    process.setProcessEnvironment(environment);
    process.start(QApplication::applicationFilePath(), {"--measure", QString::fromStdString(name)});
    process.waitForFinished(-1);
    bool isNumber = false;
    const double figure = process.readAllStandardOutput().toDouble(&isNumber);
    return isNumber ? figure : NAN;
}

} // namespace

double slowestOfTwenty(std::vector<double> times)
{
    std::ranges::sort(times);
    return times.empty() ? INFINITY : times[times.size() * 95 / 100];
}

double measureLecture(const std::string& name)
{
    for (const LectureTarget& target : lectureTargets())
        if (name.ends_with(target.what))
            return name == target.what ? target.ours() : target.peer();
    return showEmptyWindow();
}

void printLectureTargets(const std::string& words)
{
    for (const LectureTarget& target : lectureTargets()) {
        if (target.what.find(words) == std::string::npos)
            continue;
        const double ours = inOwnProcess(target.what, target.screen);
        const double peer = target.peer ? inOwnProcess("Beside " + target.what, target.screen) : 0;
        fmt::print("| {} | {:.3g} {} | {} | {} | ≤ {} {} | {} |\n", target.what, ours, target.unit,
                   target.peer ? fmt::format("{}: {:.3g} {}", target.peerName, peer, target.unit) : "",
                   target.peer ? fmt::format("{:.2f}×", ours / peer) : "", target.most, target.unit,
                   ours <= target.most ? "met" : "MISSED");
        std::fflush(stdout);
    }
}

} // namespace dtlab
