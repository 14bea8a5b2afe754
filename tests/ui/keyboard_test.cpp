#include "lessons/files/user_files.h"
#include "tests/support/lessons.h"
#include "tests/ui/driver.h"
#include "ui/lesson/step_dot.h"
#include "ui/scene/scene_view.h"

#include <QAccessible>
#include <QButtonGroup>
#include <QPointer>

namespace dtlab {

namespace {

QString describe(QWidget* part)
{
    return QString("%1 \"%2\" in %3")
        .arg(part->metaObject()->className(), part->accessibleName(),
             part->parentWidget()->metaObject()->className());
}

QString spokenName(QWidget* part)
{
    return QAccessible::queryAccessibleInterface(part)->text(QAccessible::Name);
}

/// Whether a click on it would do something now. PageUp and PageDown do the work of a lesson's dots.
bool isLiveControl(QWidget* part)
{
    const bool isButton = qobject_cast<QAbstractButton*>(part) && !dynamic_cast<StepDot*>(part) &&
                          !part->inherits("QTableCornerButton") &&
                          !part->testAttribute(Qt::WA_TransparentForMouseEvents);
    return (isButton || (part->focusPolicy() & Qt::TabFocus) != 0) && part->isVisible() &&
           part->isEnabled() && !part->focusProxy();
}

/// Among buttons of which only one can be on, the arrows lead from each to the others.
bool leadsTo(QWidget* stop, QWidget* part)
{
    const auto* a = qobject_cast<QAbstractButton*>(stop);
    const auto* b = qobject_cast<QAbstractButton*>(part);
    return stop == part ||
           (a && b &&
            (a->group() ? a->group() == b->group() : a->autoExclusive() && a->parent() == b->parent()));
}

/// Presses Tab until it comes round again. Returns the controls that it missed, and those with no name.
QStringList barriersIn(QWidget* window)
{
    QList<QPointer<QWidget>> missed;
    for (QWidget* part : window->findChildren<QWidget*>())
        if (part->window() == window && isLiveControl(part))
            missed.append(part);

    QStringList barriers(missed.isEmpty() ? 1 : 0, "There are no controls");
    QSet<const QWidget*> seen;
    for (int repeats = 0; repeats < 40;) { // A text stops once for each of its terms.
        QTest::keyClick(window->windowHandle(), Qt::Key_Tab);
        if (!QTest::qWaitFor([window] { return window->focusWidget() != nullptr; }))
            return {"The focus is lost"};
        QWidget* stop = window->focusWidget();
        if (seen.contains(stop))
            ++repeats;
        else if (spokenName(stop).isEmpty())
            barriers.append("Nameless: " + describe(stop));
        seen.insert(stop);
        missed.removeIf([stop](QWidget* part) { return !part || leadsTo(stop, part); });
    }
    for (QWidget* part : missed)
        if (isLiveControl(part))
            barriers.append("Out of reach: " + describe(part));
    return barriers;
}

/// Presses Tab until the control with these words in its name has the focus.
bool tabTo(const Driver& app, const QString& words)
{
    for (int presses = 0; presses < 200; ++presses) {
        if (app.window->focusWidget() && spokenName(app.window->focusWidget()).contains(words))
            return true;
        app.press(Qt::Key_Tab);
    }
    return false;
}

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void tabReachesEveryControlAndEachHasAName_data()
    {
        QTest::addColumn<QStringList>("clicks");
        for (const QString way :
             {"Course", "Contents", "Contents/What is going wrong?/It sinks", "Contents/Glossary",
              "Contents/Methods", "Lab", "Lab/Table", "Lab/Write your own method", "Lab/Export", "Scene",
              "Scene/Faults", "Scene/Objects", "Scene/Solver", "Scene/Export"})
            QTest::newRow(qPrintable(way)) << way.split('/');
    }

    void tabReachesEveryControlAndEachHasAName()
    {
        QFETCH(QStringList, clicks);
        const Driver app;
        for (const QString& name : clicks)
            app.click(name);
        QTest::qWait(100);
        QWidget* top =
            QApplication::activeModalWidget() ? QApplication::activeModalWidget() : app.window.get();
        QVERIFY(QTest::qWaitForWindowActive(top));
        const QStringList barriers = barriersIn(top);
        QVERIFY2(barriers.isEmpty(), qPrintable(barriers.join('\n')));
    }

    void everyStepOfALessonToo()
    {
        const Driver app;
        for (const char* id : {"four-personalities", "write-your-own", "stacks"}) {
            QVERIFY(app.window->openLesson(id));
            const Lesson lesson = courseLesson(id);
            for (int step = 0; step < std::ssize(lesson.steps); ++step) {
                app.click(QString::fromStdString(lesson.page(step, sourceLanguage).heading));
                QCoreApplication::processEvents();
                const QStringList barriers = barriersIn(app.window.get());
                QVERIFY2(barriers.isEmpty(),
                         qPrintable(QString("%1, step %2: ").arg(id).arg(step) + barriers.join('\n')));
            }
        }
    }

    void aHalfTypedNumberStaysWithItsStep()
    {
        const Driver app;
        QVERIFY(writeFile(app.folder.filePath("en.md"), "# Two\n## A {#a}\n## B {#b}\nThe step is {{dt}}."));
        QVERIFY(
            writeFile(app.folder.filePath("lesson.toml"),
                      "id = 'two'\nexperiment = { system = 'decay', dt = 0.5 }\n"
                      "step = [{ id = 'a', controls.dt = [0.1, 2] }, { id = 'b', controls.dt = [0.1, 2] }]"));
        QVERIFY(app.window->openFile(app.folder.path()));
        auto& field = app.find<QLineEdit>("Step Δt");
        field.setFocus();
        field.selectAll();
        QTest::keyClicks(&field, "1.25");
        app.press(Qt::Key_PageDown);
        QTRY_VERIFY(app.shows("The step is 0.5"));
        QCOMPARE(must(app.window->currentScreen()->experiment()).stepping().dt, std::vector{0.5});
    }

    void aGuessIsTypedAndHandedIn()
    {
        const Driver app;
        app.openLesson("stability", "A quick thermometer");
        QVERIFY(tabTo(app, "Your guess"));
        app.press(Qt::Key_Tab); // From the slider to its box.
        QTest::keyClicks(app.window->focusWidget(), "50");
        app.press(Qt::Key_Tab);
        app.press(Qt::Key_Return);
        QTRY_VERIFY(app.shows("You guessed 50"));
        QCOMPARE(app.window->focusWidget(), app.window->currentScreen());
    }

    void exportingWorksFromATextBox()
    {
        const Driver app;
        app.click("Lab");
        QTRY_VERIFY(app.curves() > 0);
        app.find<QLineEdit>("damping").setFocus();
        app.press(Qt::Key_E, Qt::ControlModifier);
        QTRY_VERIFY(app.shows("Copy the picture"));
    }

    void aChartReadsItsValuesOut()
    {
        const Driver app;
        QVERIFY(app.window->openExperiment(must(readExperiment(
            "system = 'decay'\nmethods = 'forward-euler'\ndt = 0.25\nsteps = 4\ncharts = 'time'", "lab"))));
        QTRY_COMPARE(app.curves(), 2);
        auto& chart = app.find<ChartView>();
        chart.setFocus();
        for (int presses = 0; presses < 3; ++presses)
            app.press(Qt::Key_Period);
        VERIFY_CONTAINS(chart.accessibleDescription(), "Forward Euler: 0.5625"); // (1 - dt)^2
    }

    void anObjectIsPickedAndPushed()
    {
        const Driver app;
        QVERIFY(app.window->openExperiment(
            must(readExperiment("box = [{ name = 'a' }, { name = 'b', position = [3, 0.5, 0] }]", "scene"))));
        app.click("Objects");
        QVERIFY(tabTo(app, app.find<SceneView>().accessibleName()));
        app.press(Qt::Key_N);
        app.press(Qt::Key_Up, Qt::ControlModifier | Qt::ShiftModifier);
        const Scene scene = sceneIn(must(app.window->currentScreen()->experiment())).scene;
        QCOMPARE(scene.bodies[0].position.y(), 0.5);
        QVERIFY(scene.bodies[1].position.y() > 0.5);
    }
};

const bool keyboardTestRegistered = registerSuite<KeyboardTest>("keyboard");

} // namespace dtlab

#include "keyboard_test.moc"
