#include "ui/shell/file_menu.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QMenu>

namespace dtlab {

void fillFileMenu(QMenu& menu, QWidget* window, const Preferences& preferences, const FileActions& actions)
{
    const auto act = [window](const FileAction& action, const QString& path) {
        if (const Result<void> done = action(path); !done)
            showProblem(window, done.error());
    };
    const auto saveAs = [window, actions] {
        askToSaveWork(window, actions.savedAs(), actions.kind(), actions.save);
    };

    menu.addAction(say("Open…"), QKeySequence::Open, window, [=] {
        askToOpen(window,
                  say("Experiments, talks, recordings and exported figures") + " (*.toml *.rec *.png *.svg)",
                  actions.open);
    });
    menu.addAction(say("Identify a log from your own engine…"), window,
                   [=] { askToOpen(window, say("Tables of t, x and perhaps v") + " (*)", actions.openLog); });
    QMenu* recent = menu.addMenu(say("Open recent"));
    menu.addAction(say("Save"), QKeySequence::Save, window, [=] {
        if (actions.savedAs().isEmpty())
            saveAs();
        else
            act(actions.save, actions.savedAs());
    });
    menu.addAction(say("Save as…"), QKeySequence("Ctrl+Shift+S"), window, saveAs);
    menu.addSeparator();
    menu.addAction(say("Open a lesson…"), window,
                   [=] { askToOpen(window, say("Lessons") + " (lesson.toml)", actions.open); });
    menu.addAction(say("New lesson from this experiment…"), window,
                   [=] { askToSave(window, "my-lesson", say("A new folder"), actions.newLesson); });
    menu.addAction(say("Handout of a lesson…"), window, actions.handout);
    menu.addSeparator();
    menu.addAction(say("Quit"), QKeySequence("Ctrl+Q"), window, &QWidget::close);

    QObject::connect(&menu, &QMenu::aboutToShow, recent,
                     [recent, window, &preferences, act, open = actions.open] {
                         recent->clear();
                         for (const QString& path : preferences.recentFiles())
                             recent->addAction(QFileInfo(path).fileName().replace('&', "&&"), window,
                                               [=] { act(open, path); });
                         recent->setEnabled(!recent->isEmpty());
                     });
}

} // namespace dtlab
