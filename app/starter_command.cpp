#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "lessons/engines/shell_words.h"
#include "lessons/engines/starters.h"
#include "ui/text/language.h"

#include <QFileInfo>

#include <algorithm>

namespace dtlab {

Result<Exit> starterCommand(const Arguments& arguments)
{
    const std::vector<EngineStarter>& starters = engineStarters();
    const std::string typed = lowerCase(arguments.operand);
    const std::string id = typed == "c++"  ? "cpp"
                           : typed == "js" ? "javascript"
                           : typed == "py" ? "python"
                                           : typed;
    const auto starter = std::ranges::find(starters, id, &EngineStarter::id);
    if (starter == starters.end())
        return failure(phrase("Name one of: %1.").arg(alternatives(idsOf(starters))).at({arguments.operand}));
    const QString path =
        QString::fromStdString(arguments.output.empty() ? starter->fileName : arguments.output);
    if (QFileInfo::exists(path))
        return failure(phrase("This file exists, and may hold your work. Name another with -o.")
                           .at({path.toStdString()}));
    return writeStarter(*starter, path).map([&] {
        printLine(say("Wrote %1. To check it:").arg(path));
        if (!starter->compile.empty())
            print("  " + withStarterPath(starter->compile, path) + '\n');
        printLine("  dtlab check --engine " +
                  quotedForShell(QString::fromStdString(withStarterPath(starter->command, path))));
        return Exit::Done;
    });
}

} // namespace dtlab
