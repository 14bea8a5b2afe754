#include "app/asked_experiment.h"
#include "app/commands.h"
#include "core/files/field.h"
#include "lessons/files/encodings.h"
#include "ui/shell/main_window.h"
#include "ui/text/language.h"

#include <QApplication>

namespace dtlab {
namespace {

Result<void> openAsked(MainWindow& window, const Arguments& arguments)
{
    if (!arguments.engines.empty() && !(arguments.talk + arguments.lesson).empty())
        return failure(phrase("An engine runs a scene, not a lesson or a talk.").at({"--engine"}));
    if (!arguments.talk.empty())
        return window.presentTalk(arguments.talk);
    if (!arguments.engines.empty() && arguments.operand.empty() && arguments.keys.items.empty()) {
        Arguments onSimplest = arguments;
        onSimplest.keys.add("scene", nodeOf(std::string("flat-balls")));
        return openAsked(window, onSimplest);
    }
    if (!arguments.keys.items.empty() || !arguments.engines.empty())
        return experimentOnEngine(arguments).and_then(
            [&](const Experiment& experiment) { return window.openExperiment(experiment); });
    if (!arguments.operand.empty())
        return window.openFile(QString::fromStdString(arguments.operand));
    return window.openLesson(arguments.lesson);
}

} // namespace

Result<Exit> windowCommand(const Arguments& arguments)
{
    QGuiApplication::setDesktopFileName("dtlab"); // Wayland finds the icon by it.
    Preferences preferences(Preferences::usualFolder());
    if (arguments.language.empty())
        setLanguage(preferences.language());
    const Result<Theme> theme = arguments.theme.empty() ? preferences.theme() : themeNamed(arguments.theme);
    if (!theme)
        return failure(theme.error().at({"--theme"}));

    MainWindow window(preferences, *theme);
    return openAsked(window, arguments)
        .map_error([](const Message& error) { // No window will be there to show what was assumed.
            listenForAssumptions(warn);
            return error;
        })
        .and_then([&] {
            return arguments.present && !window.lectern().projection() ? window.lectern().presentShown()
                                                                       : Result<void>();
        })
        .map([&] {
            if (!window.lectern().projection()) { // A lecture is no time for questions.
                window.show();
                window.offerLostWork();
            }
            if (arguments.play)
                window.play();
            QApplication::exec();
            return Exit::Done;
        });
}

} // namespace dtlab
