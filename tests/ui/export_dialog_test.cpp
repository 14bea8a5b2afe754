#include "core/experiment/experiment_file.h"
#include "tests/support/experiments.h"
#include "tests/ui/driver.h"
#include "ui/export/figure_files.h"
#include "ui/export/figure_preview.h"

#include <QClipboard>
#include <QLabel>
#include <QPainter>
#include <QProcess>
#include <QPushButton>
#include <QSvgRenderer>

namespace dtlab {

namespace {

void type(const Driver& app, const QString& field, const QString& text)
{
    auto& edit = app.find<QLineEdit>(field);
    edit.selectAll();
    edit.insert(text);
}

bool isReady(const Driver& app)
{
    return QTest::qWaitFor([&] { return app.find<QPushButton>("Save…").isEnabled(); }, 20'000);
}

/// The experiment inside an exported picture.
Experiment carriedBy(const Driver& app, const QString& name)
{
    return must(readExperiment({must(readExperimentKeys(app.folder.filePath(name)))}));
}

/// Runs the command that the dialog shows through a shell, saves from the dialog, and compares the two
/// pictures.
bool commandMakesTheSame(const Driver& app, bool takesFile)
{
    if (!isReady(app))
        return false;
    const QString command = app.find<QLineEdit>("The command").text();
    app.click("Save…");
    const QImage saved(app.chooseFile("saved.png"));
    const Experiment carried = carriedBy(app, "saved.png");
    must(writeFile(app.folder.filePath("experiment.toml"),
                   QByteArray::fromStdString(must(writeExperiment(carried)))));

    QProcess shell;
    shell.setWorkingDirectory(app.folder.path());
    shell.start("sh", {"-c", "'" DTLAB_PROGRAM "'" + command.mid(5)});
    return shell.waitForFinished() && command.contains("experiment.toml") == takesFile && !saved.isNull() &&
           saved == QImage(app.folder.filePath("figure.png"));
}

} // namespace

class ExportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void annotationsArePlacedByMouseAndSaved()
    {
        const Driver app;
        QVERIFY(app.window->openExperiment(must(readExperiment(
            "system = 'kepler'\nmethods = 'rk4'\ncharts = ['phase', 'energy-error']", "lab"))));
        QTRY_COMPARE(app.curves(), 2);
        app.click("Export");
        QVERIFY(isReady(app));
        const auto drag = [&](ChartKind chart, const Point& from, const Point& to) {
            auto& picture = app.find<QLabel>("Preview");
            const auto pixel = [&](const Point& point) {
                return app.find<FigurePreview>().pixelOf(chart, point).toPoint();
            };
            QTest::mousePress(&picture, Qt::LeftButton, {}, pixel(from));
            QMouseEvent move(QEvent::MouseMove, pixel(to), picture.mapToGlobal(pixel(to)), Qt::NoButton,
                             Qt::LeftButton, {});
            QCoreApplication::sendEvent(&picture, &move);
            QTest::mouseRelease(&picture, Qt::LeftButton, {}, pixel(to));
            return isReady(app);
        };
        app.click("Mark");
        QVERIFY(drag(ChartKind::Phase, {-1, 0.5}, {-1, 0.5}));
        type(app, "The annotation", "Sun, \"$M$\"");
        QVERIFY(isReady(app) && drag(ChartKind::Phase, {-1, 0.5}, {0, 0}));
        app.click("Arrow");
        QVERIFY(drag(ChartKind::Phase, {-1, -0.5}, {-0.5, 0.5}));
        app.click("Vertical line");
        QVERIFY(drag(ChartKind::EnergyError, {5, 1e-6}, {5, 1e-6}));
        app.click("Label");
        QVERIFY(drag(ChartKind::EnergyError, {15, 1e-6}, {15, 1e-6}));
        app.click("Remove the annotation");
        QTest::keyClick(&app.find<QLabel>("Preview"), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isReady(app));
        VERIFY_CONTAINS(app.find<QLineEdit>("The command").text(), "label = ");
        QVERIFY(drag(ChartKind::EnergyError, {15, 1e-6}, {15, 1e-6}));
        app.click("Remove the annotation");
        app.click("Serif");
        app.click("Reference curve");
        app.choose("Legend", "on the curves");
        QVERIFY(commandMakesTheSame(app, false));

        using enum ChartAnnotation::Kind;
        const FigureStyle style = carriedBy(app, "saved.png").figure;
        const std::vector<ChartAnnotation>& onOrbit = style.words.at(ChartKind::Phase).annotations;
        QCOMPARE(onOrbit.size(), 2);
        QCOMPARE(onOrbit[0],
                 (ChartAnnotation{Mark, {0, 0}, {}, verbatim("Sun, \"$M$\"")})); // It snaps to the ticks.
        VERIFY_NEAR(onOrbit[1].at[0], -0.5, 0.02);
        VERIFY_NEAR(onOrbit[1].from.value_or(onOrbit[1].at)[1], -0.5, 0.02);
        QCOMPARE(style.words.at(ChartKind::EnergyError).annotations,
                 (std::vector<ChartAnnotation>{{VerticalLine, {5, 0}}}));
        QVERIFY(style.serif && !style.showsReference && style.legend == LegendPlace::Curves);
    }

    void exportsEveryFormat()
    {
        const Driver app;
        app.click("Lab");
        QTRY_COMPARE(app.curves(), 7);
        for (const char* name : {"a.png", "a.svg", "a.pdf"}) {
            emit app.window->currentScreen()->exportRequested(2);
            QVERIFY(isReady(app));
            app.click("Save…");
            QVERIFY(QFile::exists(app.chooseFile(name)));
            QTRY_VERIFY(!app.shows("Preview"));
        }
        const QImage png(app.folder.filePath("a.png"));
        QCOMPARE(png.size(), QSize(1600, 900));
        QImage svg(png.size(), QImage::Format_RGB32);
        QPainter painter(&svg);
        QSvgRenderer(app.folder.filePath("a.svg")).render(&painter);
        const int ink = pixelsLike(png, forwardEulerColour());
        QVERIFY(ink > 3000);
        VERIFY_NEAR(pixelsLike(svg, forwardEulerColour()), ink, 0.1 * ink);
        for (const char* name : {"a.png", "a.svg"})
            QCOMPARE(carriedBy(app, name).charts, std::vector{ChartKind::Energy});
    }

    void aStyleIsCheckedKeptAndSaidAsACommand()
    {
        const Driver app;
        app.click("Lab");
        app.enter("Step Δt", "1/7");
        QTRY_COMPARE(app.curves(), 7);
        QTRY_COMPARE(app.figure().experiment.stepping().dt.front(), 1.0 / 7);
        app.click("Export");
        app.choose("Preset", "Paper, full width");
        type(app, "dpi", "x");
        QTRY_VERIFY(app.find<QLabel>("Preview").text().contains("“x”"));
        QVERIFY(!app.find<QPushButton>("Save…").isEnabled());
        type(app, "dpi", "254");
        type(app, "Y label", "it's \"$\\dot x$\" 速度");
        type(app, "X range", "0, 5");
        app.click("Greyscale");
        QVERIFY(commandMakesTheSame(app, false));
        QCOMPARE(QImage(app.folder.filePath("saved.png")).width(), 1780);

        const std::string saved = must(app.window->currentScreen()->experiment().and_then(
            [](const Experiment& shown) { return writeExperiment(shown); }));
        VERIFY_CONTAINS(saved.c_str(),
                        "[figure]\nsize = \"178mm\"\ndpi = 254\nfont_size = 8\ngreyscale = true");
        VERIFY_CONTAINS(saved.c_str(), "[figure.time]\nx = [0, 5]");
    }

    void aSceneIsExportedAsItStands()
    {
        const Driver app;
        QVERIFY(app.window->openExperiment(must(sceneExperiment("stack"))));
        app.click("Kick");
        app.playback().pause();
        app.playback().seek(0.5);
        QTRY_COMPARE(app.figure().time, 0.5);
        app.click("Export");
        QVERIFY(isReady(app));
        VERIFY_CONTAINS(app.find<QLineEdit>("Title").placeholderText(), "t = 0.50 s");
        QVERIFY(commandMakesTheSame(app, true));
    }

    void copiesThePicture()
    {
        const Driver app;
        QTRY_COMPARE(app.curves(), 1);
        app.click("Export");
        app.choose("Preset", "Slide");
        QVERIFY(isReady(app));
        app.click("Copy the picture");
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(1920, 1080));
    }
};

const bool exportDialogTestRegistered = registerSuite<ExportDialogTest>("export_dialog");

} // namespace dtlab

#include "export_dialog_test.moc"
