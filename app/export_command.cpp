#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/limits.h"
#include "core/files/reader.h"
#include "ui/export/figure_files.h"

#include <QRegularExpression>

namespace dtlab {
namespace {

Result<Sheet> sheetOf(const Arguments& arguments)
{
    constexpr int smallestSide = 16;
    Reader reader;
    Sheet sheet;
    if (arguments.dpi)
        sheet.dpi = reader.count(*arguments.dpi, 10, 4800);
    if (arguments.size) {
        Node side = *arguments.size;
        const QStringList sides = QString::fromStdString(side.text).split(QRegularExpression("[xX×*]"));
        if (sides.size() != 2)
            reader.fail(phrase("Write the size as in 1600x900."), side);
        const auto read = [&](int which) {
            side.text = sides.value(which).toStdString();
            return reader.count(side, smallestSide, limits::imageSide);
        };
        sheet.size = {read(0), read(1)};
    }
    return reader.finish(sheet);
}

} // namespace

Result<Exit> exportCommand(const Arguments& arguments)
{
    if (arguments.output.empty())
        return failure(phrase("Name the file to write, as in: -o figure.png"));
    const QString path = QString::fromStdString(arguments.output);
    const Result<Sheet> sheet = checkFigurePath(path).and_then([&] { return sheetOf(arguments); });
    if (!sheet)
        return failure(sheet.error());
    const Result<Theme> theme = themeNamed(arguments.theme.empty() ? "light" : arguments.theme);
    if (!theme)
        return failure(theme.error().at({"--theme"}));

    return experimentOf(arguments)
        .and_then([](const Experiment& experiment) { return runForFigure(experiment, terminalProgress()); })
        .and_then([&](const Figure& figure) {
            for (const auto& [who, what] : figure.remarks)
                warn(phrase("%1: %2").arg(who).arg(what));
            Typesetter typesetter;
            return saveFigure(figure, path, *sheet, {*theme, &typesetter});
        })
        .map([] { return Exit::Done; });
}

} // namespace dtlab
