#pragma once

#include "tests/support/experiments.h"
#include "ui/charts/chart_view.h"
#include "ui/shell/main_window.h"
#include "ui/text/language.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTemporaryDir>

namespace dtlab {

/// The real window with an empty profile, worked by clicks and keys.
class Driver {
public:
    Driver() : preferences_(folder.path()) { restart(); }
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() { setLanguage(sourceLanguage); }

    /// As if the program were closed and started again.
    void restart()
    {
        window.reset();
        window = std::make_unique<MainWindow>(preferences_, themes().front());
        window->resize(1366, 730);
        must(window->openLesson({}));
        window->show();
        if (!QTest::qWaitForWindowActive(window.get()))
            qFatal("The window never became active.");
    }

    /// The visible widgets of a type whose accessible name contains `name`, or whose object name is it.
    template <class Widget>
    QList<Widget*> all(const QString& name = {}) const
    {
        QList<Widget*> found = window->findChildren<Widget*>();
        found.removeIf([&](Widget* widget) {
            return !widget->isVisible() ||
                   (widget->objectName() != name && !widget->accessibleName().contains(name));
        });
        std::ranges::stable_partition(found, [&](Widget* widget) {
            return widget->objectName() == name || widget->accessibleName() == name;
        });
        return found;
    }

    /// Waits for it to appear.
    template <class Widget>
    Widget& find(const QString& name = {}) const
    {
        if (!QTest::qWaitFor([&] { return !all<Widget>(name).isEmpty(); }))
            qFatal("The window shows nothing called %s.", qPrintable(name));
        return *all<Widget>(name).front();
    }

    bool shows(const QString& words) const { return !all<QWidget>(words).isEmpty(); }
    void click(const QString& name) const
    {
        QCoreApplication::processEvents(); // So that it has been laid out.
        QTest::mouseClick(&find<QAbstractButton>(name), Qt::LeftButton);
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(window->windowHandle(), key, modifiers);
    }

    void enter(const QString& field, const QString& text) const
    {
        auto& edit = find<QLineEdit>(field);
        QTest::keySequence(&edit, QKeySequence::SelectAll);
        QTest::keyClicks(&edit, text);
        QTest::keyClick(&edit, Qt::Key_Return);
    }

    void choose(const QString& list, const QString& item) const
    {
        auto& combo = find<QComboBox>(list);
        QTest::keyClick(&combo, Qt::Key_Home);
        for (int i = 0; i < combo.findText(item); ++i)
            QTest::keyClick(&combo, Qt::Key_Down);
    }

    /// Picks the entry of any menu that has this text.
    void pick(const QString& text) const
    {
        const QList<QAction*> actions = window->findChildren<QAction*>();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        if (found == actions.end())
            qFatal("No menu has %s.", qPrintable(text));
        (*found)->trigger();
    }

    void openLesson(const std::string& id, const QString& step) const
    {
        must(window->openLesson(id));
        click(step);
    }

    /// Answers the file dialog with a name in the profile's folder, and returns the path.
    QString chooseFile(const QString& name) const
    {
        auto& dialog = find<QFileDialog>();
        find<QLineEdit>("fileNameEdit").setText(folder.filePath(name));
        static_cast<QDialog&>(dialog).accept();
        window->activateWindow();
        QTest::qWait(20);
        return folder.filePath(name);
    }

    Playback& playback() const { return window->currentScreen()->playback(); }
    Figure figure() const { return window->currentScreen()->figure().value_or(Figure{}); }

    /// How many series the first chart has, the true solution among them.
    std::size_t curves() const { return figure().charts.empty() ? 0 : figure().charts[0].series.size(); }

    QTemporaryDir folder;

private:
    Preferences preferences_;

public:
    std::unique_ptr<MainWindow> window;
};

/// How many pixels of a picture are close to a colour.
inline int pixelsLike(const QImage& image, const QColor& colour)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            count += std::abs(qRed(pixel) - colour.red()) + std::abs(qGreen(pixel) - colour.green()) +
                                 std::abs(qBlue(pixel) - colour.blue()) <
                             40
                         ? 1
                         : 0;
        }
    }
    return count;
}

inline QColor forwardEulerColour()
{
    return themes().front().styleOf(CurveLook{0}).colour;
}

} // namespace dtlab
