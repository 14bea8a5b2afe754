#include "core/checks/diagnosis.h"
#include "core/outside/requests.h"
#include "tests/support/scene_runs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <deque>

namespace dtlab {

namespace {

QJsonObject jsonOf(const std::string& line)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(line)).object();
}

/// An engine of one body, which drifts along x and takes its pushes. It counts how often it is started.
class Drifter final : public Connection {
public:
    static inline int starts = 0;

    static std::unique_ptr<Connection> start(const OutsideEngine& /*engine*/, std::size_t /*longestLine*/)
    {
        ++starts;
        return std::make_unique<Drifter>();
    }

    void send(const std::vector<std::string>& lines) override
    {
        for (const std::string& line : lines) {
            const QJsonObject step = jsonOf(line);
            if (!step.contains("dt"))
                continue;
            for (const auto& push : step["pushes"].toArray())
                v_ += push.toObject().value("velocity").toArray().at(0).toDouble();
            x_ += v_ * step["dt"].toDouble();
            answers_.push_back(QString(R"({"bodies": [{"position": [%1, 2, 0], "velocity": [%2, 0, 0]}]})")
                                   .arg(x_)
                                   .arg(v_)
                                   .toStdString());
        }
    }
    void closeInput() override {}
    Result<std::optional<std::string>> receive(std::chrono::milliseconds /*wait*/) override
    {
        if (answers_.empty())
            return std::nullopt;
        std::string line = std::move(answers_.front());
        answers_.pop_front();
        return line;
    }
    std::string notes() const override { return {}; }

private:
    double x_ = 0;
    double v_ = 1;
    std::deque<std::string> answers_;
};

} // namespace

class OutsideTest : public QObject {
    Q_OBJECT

private slots:
    void aWorldSaysWhatItNeeds_data()
    {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("needs");
        const auto row = [](const char* needs, const char* toml) {
            QTest::newRow(needs) << QString(toml) << QString(needs);
        };
        row("sphere", "[[sphere]]\nfriction = 0");
        row("box friction", "[[box]]\nrotation = [0, 0, 30]");
        row("box 3d", "set.friction = false\n[[box]]\nrotation = [0, 30, 0]");
        row("sphere 3d", "set.ground = false\n[[sphere]]\n[[event]]\nat = 1\npush = 0\nvelocity = [0, 0, 1]");
        row("particles", "set.friction = false\n[[rope]]\nlinks = false");
        row("particles links", "set.friction = false\n[[cloth]]\nrotation = [90, 0, 0]\npoints = [3, 3]");
        row("sphere particles links coupling", "set.friction = false\n[[sphere]]\n[[rope]]");
        row("sphere spring damper",
            "set.collisions = false\n[[sphere]]\n[[spring]]\nbody = 0\nanchor = [0, 3, 0]\ndamping = 1");
    }

    void aWorldSaysWhatItNeeds()
    {
        QFETCH(QString, toml);
        QFETCH(QString, needs);
        const QJsonObject world = jsonOf(must(worldLine(sceneOf(toml).scene)));
        QCOMPARE(world["needs"].toVariant().toStringList().join(' '), needs);
        for (const char* key : {"protocol", "gravity", "ground", "ground_friction", "collisions", "sleep",
                                "bodies", "springs", "particles"})
            QVERIFY2(world.contains(key), key);
    }

    void whatTheProtocolCannotSayIsRefused()
    {
        VERIFY_CONTAINS(mistakeIn(worldLine(sceneOf("[[soft]]").scene)), "a soft body");
        VERIFY_CONTAINS(mistakeIn(worldLine(sceneOf("[[cloth]]\nwind = [1, 0, 0]").scene)), "wind");
    }

    void aWrongAnswerIsNamed_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* name, const QString& line, const char* complaint) {
            QTest::newRow(name) << line << QString(complaint);
        };
        const QString body(R"({"bodies": [{"position": %1, "velocity": [0, 0, 0]}]})");
        for (const char* word : {"NaN", "nan", "-nan", "null", "Infinity", "-inf", "+Inf"})
            row(word, body.arg(QString("[0, %1, 0]").arg(word)), "bodies[0].position[1] is NaN or infinite");
        row("two numbers", body.arg("[0, 1]"), "length of bodies[0].position must be 3, not 2");
        row("decimal commas", body.arg("[0,0, 1,5, 0,0]"), "must be 3, not 6");
        row("text for a number", body.arg(R"(["0", 1, 2])"), "must be a number");
        row("a table for a vector", body.arg(R"({"x": 0})"), "must be a list");
        row("no bodies", R"({"bodies": []})", "length of bodies must be 1, not 0");
        row("nothing", "{}", "lacks bodies");
        row("no velocity", R"({"bodies": [{"position": [0, 0, 0]}]})", "lacks bodies[0].velocity");
        row("a number for a body", R"({"bodies": [7]})", "lacks bodies[0].position");
        row("no rotation", body.arg(R"([0, 0, 0], "orientation": [0, 0, 0, 0])"), "no rotation");
        row("words", "hello", "“hello” is not an answer");
        row("deep", QString(100'000, '['), "is not an answer");
    }

    void aWrongAnswerIsNamed()
    {
        QFETCH(QString, line);
        QFETCH(QString, complaint);
        VERIFY_CONTAINS(
            mistakeIn(readAnswer(line.toStdString(), buildWorld(sceneOf("[[sphere]]").scene), false)),
            complaint);
    }

    /// A ball of radius 0.5 with its centre at 0.4 is 0.1 deep. The link is 0.5 too long, at a stiffness
    /// of 8.
    void anAnswerIsMeasuredFromItsPositions()
    {
        World world = buildWorld(
            sceneOf("set.gravity = 0\n[[sphere]]\nspin = [0, 0, 0]\n[[rope]]\npoints = 2\ncompliance = 0.125")
                .scene);
        applyAnswer(must(readAnswer(R"({"bodies": [{"position": [0, 0.4, 0], "velocity": [2, 0, 0]}],
            "particles": [{"positions": [[0, 2, 0], [1.5, 2, 0]], "velocities": [[0, 0, 0], [0, 0, 0]]}]})",
                                    world, false)),
                    0.1, world);
        const Measurements measured = measure(world);
        VERIFY_NEAR(measured.penetration, 0.1, 1e-6);
        VERIFY_NEAR(measured.kinetic, 2, 1e-12);
        VERIFY_NEAR(measured.stretch, 0.5, 1e-12);
        VERIFY_NEAR(measured.potential, 8 * 0.25 / 2, 1e-12);
    }

    void rewindingReadsTheAnswersAgainAndOnlyANewPushRestarts()
    {
        SceneExperiment scene = sceneOf("[[sphere]]");
        scene.engine = OutsideEngine{.connect = Drifter::start};
        const auto script = std::make_shared<Script>(Script{must(scheduleOfDuration({0.5}, 10))});
        const auto after = [](SceneRun run, int steps) {
            while (run.steps() < steps && run.advance()) {
            }
            return run;
        };
        Drifter::starts = 0;
        SceneRun start = must(SceneRun::of(scene, OutsideRun::Pace::StepByStep));
        start.setScript(script);
        const SceneRun atTwo = after(start, 4);
        QCOMPARE(after(atTwo, 8).world().bodies[0].x.x(), 4);
        QCOMPARE(after(atTwo, 10).world().bodies[0].x.x(), 5);
        QCOMPARE(Drifter::starts, 1);
        script->events.push_back({3, action::Push{0, {2, 0, 0}}});
        QCOMPARE(after(atTwo, 10).world().bodies[0].x.x(), 3 + 2 * 3);
        QCOMPARE(Drifter::starts, 2);
    }

    /// At the settings that a stranger's engine gets: one sub-step of 1/60 s.
    void ourOwnEnginePassesTheChecksForOutsiders()
    {
        for (const Shape shape : {Shape::Sphere, Shape::Box}) {
            for (const Verdict& verdict :
                 runChecklist(checklist({.outside = Repertoire{shape}}), must(engineWith({})))) {
                QVERIFY2(!verdict.failed(),
                         (verdict.check.id + ": " + std::to_string(verdict.measured)).c_str());
                QVERIFY2(verdict.skipped() || std::ranges::count(needsOf(verdict.check.scene), "3d") == 0,
                         verdict.check.id.c_str());
            }
        }
    }
};

const bool outsideTestRegistered = registerSuite<OutsideTest>("outside");

} // namespace dtlab

#include "outside_test.moc"
