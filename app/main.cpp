#include "app/commands.h"
#include "app/script_host.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "lessons/engines/engine_process.h"
#include "lessons/files/encodings.h"
#include "ui/text/language.h"

#include <QApplication>

#include <cstdio>
#include <map>

namespace dtlab {
namespace {

using Command = Result<Exit> (*)(const Arguments&);

bool hasDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

Message noDisplay()
{
    return phrase("There is no display for the window. The commands need none: see dtlab --help.");
}

/// Qt aborts where the display that it is given cannot be reached.
void exitWithoutDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*text*/)
{
    if (type != QtFatalMsg)
        return;
    std::fputs(("dtlab: " + noDisplay().text() + '\n').c_str(), stderr);
    std::_Exit(static_cast<int>(Exit::BadInput));
}

/// The least of Qt that the command needs.
std::unique_ptr<QCoreApplication> makeApplication(const Arguments& arguments, int& argc, char** argv)
{
    const bool onlySpeaks = !arguments.help.empty() || !arguments.mistake.empty();
    const bool typesets =
        arguments.command == "export" || (arguments.command == "verify" && !arguments.operand.empty());
    if (typesets && !onlySpeaks) {
        // A figure must not depend on the screen of whoever exports it.
        for (const char* name :
             {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI", "QT_QPA_PLATFORMTHEME"})
            qunsetenv(name);
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
        qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    } else if (onlySpeaks || !arguments.command.empty() || !hasDisplay()) {
        return std::make_unique<QCoreApplication>(argc, argv);
    }
    if (qgetenv("QT_QPA_PLATFORM") == "wayland") // Where Qt has no plugin for that, Xwayland serves.
        qputenv("QT_QPA_PLATFORM", "wayland;xcb");
    qInstallMessageHandler(exitWithoutDisplay);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(nullptr);
    return application;
}

Result<Exit> carryOutIntoFile(Command command, const Arguments& arguments)
{
    // Or `mark -o *.toml` would write over the first student's file.
    if (!lowerCase(arguments.tableFile).ends_with(".csv"))
        return failure(phrase("The name of the table must end in .csv.").at({arguments.tableFile}));
    Result<Exit> status = Exit::Done;
    const Result<void> written =
        printInto(arguments.tableFile, [&] { return (status = command(arguments)).has_value(); });
    return !status || written ? status : failure(written.error());
}

Result<Exit> carryOut(const Arguments& arguments)
{
    const Result<Language> language =
        arguments.language.empty() ? systemLanguage() : languageNamed(arguments.language);
    setLanguage(language.value_or(systemLanguage()));
    if (!language)
        return failure(language.error().at({"--language"}));
    if (!arguments.mistake.empty())
        return failure(arguments.mistake);
    if (!arguments.help.empty()) {
        print(arguments.help);
        return Exit::Done;
    }
    if (arguments.command.empty() && !hasDisplay())
        return failure(noDisplay());

    const std::map<std::string, Command> commands{
        {"", windowCommand},       {"list", listCommand},         {"run", runCommand},
        {"export", exportCommand}, {"check", checkCommand},       {"replay", replayCommand},
        {"grade", gradeCommand},   {"identify", identifyCommand}, {"verify", verifyCommand},
        {"mark", markCommand},     {"starter", starterCommand}};
    if (!arguments.command.empty()) // The window shows them itself.
        listenForAssumptions(warn);
    const Command command = commands.at(arguments.command);
    return arguments.tableFile.empty() ? command(arguments) : carryOutIntoFile(command, arguments);
}

} // namespace
} // namespace dtlab

int main(int argc, char** argv)
try {
    using namespace dtlab;
    prepareTerminal();
    if (argc == 2 && argv[1] == std::string_view(scriptHostArgument)) {
        const QCoreApplication application(argc, argv);
        hostScript();
    }
    const Arguments arguments = parseArguments(argc, argv);
    int programOnly = 1; // Qt would take --title for itself.
    const std::unique_ptr<QCoreApplication> application = makeApplication(arguments, programOnly, argv);
    QCoreApplication::setApplicationName("dtlab");

    const Result<Exit> status =
        carryOut(arguments).and_then([](Exit exit) { return finishPrinting().map([exit] { return exit; }); });
    if (!status)
        warn(status.error());
    return static_cast<int>(status.value_or(Exit::BadInput));
} catch (const std::bad_alloc&) {
    dtlab::warn(dtlab::phrase("There is not enough memory for this."));
    return static_cast<int>(dtlab::Exit::BadInput);
} catch (const std::exception& error) {
    std::fprintf(stderr, "dtlab: %s\n", error.what());
    return static_cast<int>(dtlab::Exit::BadInput);
}
