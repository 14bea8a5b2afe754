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
        QWidget* stop = window->focusWidget();
        if (!stop)
            return {"The focus is lost"};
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
            for (std::size_t step = 0; step < must(loadLesson(must(courseEntry(id)).folder)).steps.size();
                 ++step) {
                QTest::qWait(100);
                const QStringList barriers = barriersIn(app.window.get());
                QVERIFY2(barriers.isEmpty(),
                         qPrintable(QString("%1, step %2: ").arg(id).arg(step) + barriers.join('\n')));
                app.press(Qt::Key_PageDown);
            }
        }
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
        const Scene scene = must(app.window->currentScreen()->experiment()).scene.value_or(Scene{});
        QCOMPARE(scene.bodies[0].position.y(), 0.5);
        QVERIFY(scene.bodies[1].position.y() > 0.5);
    }
};

const bool keyboardTestRegistered = registerSuite<KeyboardTest>("keyboard");

} // namespace dtlab

#include "keyboard_test.moc"
