#include "app/commands.h"
#include "ui/shell/main_window.h"
#include "ui/text/language.h"

#include <QApplication>

namespace dtlab {

Result<Exit> windowCommand(const Arguments& arguments)
{
    Preferences preferences(Preferences::usualFolder());
    if (arguments.language.empty())
        setLanguage(preferences.language());
    const Result<Theme> theme = arguments.theme.empty() ? preferences.theme() : themeNamed(arguments.theme);
    if (!theme)
        return failure(theme.error().at({"--theme"}));

    MainWindow window(preferences, *theme);
    Result<void> opened;
    if (!arguments.keys.items.empty())
        opened = experimentOf(arguments).and_then(
            [&](const Experiment& experiment) { return window.openExperiment(experiment); });
    else if (!arguments.operand.empty())
        opened = window.openFile(QString::fromStdString(arguments.operand));
    else
        opened = window.openLesson(arguments.lesson);

    return opened.map([&] {
        window.show();
        if (arguments.play)
            window.play();
        QApplication::exec();
        return Exit::Done;
    });
}

} // namespace dtlab
