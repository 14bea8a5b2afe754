#include "core/catalogue/catalogue.h"
#include "tests/ui/driver.h"

#include <QApplication>
#include <QPointer>
#include <QRandomGenerator>
#include <QWheelEvent>
#include <QWindow>

namespace dtlab {

namespace {

/// Clicks, drags and types at random in whichever window is on top.
class RestlessUser {
public:
    RestlessUser(const Driver& app, quint32 seed) : app_(app), dice_(seed) {}

    /// On a timer, because a menu runs an event loop of its own until it is closed.
    void carryOn(int actions)
    {
        QEventLoop loop;
        std::function<void()> next = [&] {
            if (actions-- > 0) {
                QTimer::singleShot(8, &loop, next);
                // QTest lets events through in mid-action, and only a menu needs an action from in there.
                if (depth_++ == 0 || QApplication::activePopupWidget())
                    act();
                else
                    ++actions;
                --depth_;
                return;
            }
            while (QWidget* menu = QApplication::activePopupWidget())
                menu->close();
            loop.quit();
        };
        QTimer::singleShot(0, &loop, next);
        loop.exec();
    }

private:
    void act()
    {
        QWidget* top = topWindow();
        // Files are left alone.
        if (auto* dialog = qobject_cast<QFileDialog*>(top))
            return dialog->reject();
        if (!top->isVisible())
            top->show();

        const int roll = dice_.bounded(100);
        if (roll < 2 && top == app_.window.get())
            visitAnotherLesson();
        else if (roll < 4 && top == app_.window.get())
            openAnotherExperiment();
        else if (roll < 5 && top == app_.window.get())
            must(app_.window->presentTalk("lecture"));
        else if (roll < 30)
            pressKey(top);
        else
            useMouse(top, roll);
    }

    template <class List>
    auto anyOf(const List& list)
    {
        return list[dice_.bounded(static_cast<int>(list.size()))];
    }

    QWidget* topWindow() const
    {
        const Projection* projection = app_.window->lectern().projection();
        for (QWidget* window : {QApplication::activePopupWidget(), QApplication::activeModalWidget(),
                                projection ? projection->room() : nullptr})
            if (window)
                return window;
        return app_.window.get();
    }

    void visitAnotherLesson() { must(app_.window->openLesson(anyOf(course()).id)); }

    void openAnotherExperiment()
    {
        must(app_.window->openExperiment(dice_.bounded(2) == 0
                                             ? Experiment(must(systemExperiment(anyOf(shippedSystems()).id)))
                                             : must(sceneExperiment(anyOf(shippedScenes()).id))));
    }

    void pressKey(QWidget* top)
    {
        using namespace Qt;
        const QList<Qt::Key> keys{Key_Space,     Key_Tab,    Key_Left,   Key_Right,  Key_Down,   Key_PageDown,
                                  Key_PageDown,  Key_PageUp, Key_Escape, Key_Return, Key_Home,   Key_End,
                                  Key_0,         Key_9,      Key_Minus,  Key_B,      Key_D,      Key_Z,
                                  Key_Backspace, Key_F5,     Key_Up,     Key_Tab,    Key_Tab,    Key_N,
                                  Key_K,         Key_W,      Key_H,      Key_E,      Key_L,      Key_1,
                                  Key_2,         Key_3,      Key_Period, Key_Plus,   Key_Delete, Key_F6,
                                  Key_P,         Key_G,      Key_4,      Key_M};
        top->activateWindow();
        const QPointer<QWindow> window = top->windowHandle();
        const Qt::Key key = anyOf(keys);
        const int roll = dice_.bounded(10);
        const KeyboardModifiers held = roll < 2 ? ControlModifier : roll < 3 ? ShiftModifier : NoModifier;
        for (const bool press : {true, false}) // The key may close its own window.
            if (window)
                QTest::simulateEvent(window, press, key, held,
                                     key < Key_Escape && !held ? QString(QChar(static_cast<char16_t>(key)))
                                                               : QString(),
                                     false);
    }

    /// Mostly on a control, since most of a window is none.
    void useMouse(QWidget* top, int roll)
    {
        QList<QWidget*> parts = top->findChildren<QWidget*>();
        parts.removeIf([top](QWidget* part) {
            return part->window() != top || part->visibleRegion().isEmpty() ||
                   part->focusPolicy() == Qt::NoFocus;
        });
        const QWidget* part = parts.isEmpty() || roll > 90 ? top : anyOf(parts);
        const auto spotIn = [this, top](const QWidget* widget) {
            return widget->mapTo(top, QPoint(dice_.bounded(std::max(1, widget->width())),
                                             dice_.bounded(std::max(1, widget->height()))));
        };
        const QPoint from = spotIn(part);
        const QPoint to = roll < 45 ? spotIn(part) : from;
        const QPointer<QWindow> window = top->windowHandle();
        if (roll % 10 == 0) {
            QWheelEvent wheel(from, top->mapToGlobal(from), {}, {0, dice_.bounded(-600, 600)}, {}, {},
                              Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(window, &wheel);
            return;
        }
        const Qt::MouseButton button = roll % 10 == 1 ? Qt::RightButton : Qt::LeftButton;
        QTest::mousePress(window, button, {}, from);
        if (window)
            QTest::mouseMove(window, to);
        if (window)
            QTest::mouseRelease(window, button, {}, to);
    }

    const Driver& app_;
    QRandomGenerator dice_;
    int depth_ = 0;
};

} // namespace

class RestlessTest : public QObject {
    Q_OBJECT

private slots:
    /// DTLAB_ACTIONS and DTLAB_SEED make it a longer search.
    void survivesRandomUse()
    {
        const int actions = std::max(300, qEnvironmentVariableIntValue("DTLAB_ACTIONS"));
        Driver app;
        RestlessUser(app, qEnvironmentVariableIntValue("DTLAB_SEED")).carryOn(actions);

        setLanguage(sourceLanguage);
        app.restart();
        QVERIFY(app.window->openLesson("four-personalities"));
        app.click("A mass on a spring");
        QTRY_VERIFY(app.shows("Pull a mass"));
    }
};

const bool restlessTestRegistered = registerSuite<RestlessTest>("restless");

} // namespace dtlab

#include "restless_test.moc"
