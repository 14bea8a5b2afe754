#include "lessons/model/sources.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "lessons/files/user_files.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace dtlab {

SourceExcerpt sourceOf(const Method& method)
{
    const QString path = "core/integrators/" + QString::fromStdString(method.sourceFile());
    QStringList shown;
    QStringList whole;
    bool inside = false;
    for (const QString& line : QString::fromStdString(readTextFile(":/source/" + path).value()).split('\n')) {
        if (line.endsWith("// [shown]") || line.endsWith("// [/shown]")) {
            inside = !inside;
            continue;
        }
        if (!line.contains("// clang-format"))
            whole.append(line);
        if (inside)
            shown.append(line.mid(4));
    }
    return {path, shown.join('\n'), whole.join('\n')};
}

SourceExcerpt sourceOfStage(const QString& name)
{
    // Comment lines, then the function, up to the brace that closes it in the first column.
    const QRegularExpression definition(R"((^///.*\n)*^(inline |DTLAB_HOT )?\w[\w<>:]* )" +
                                            QRegularExpression::escape(name) + R"(\(.*\)\n\{\n(.*\n)*?\})",
                                        QRegularExpression::MultilineOption);
    const QString top = ":/source/";
    for (QDirIterator files(top + "core", QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString path = files.next();
        const QString whole = QString::fromStdString(readTextFile(path).value());
        if (const QRegularExpressionMatch match = definition.match(whole); match.hasMatch())
            return {path.mid(top.size()), match.captured(), whole};
    }
    return {};
}

Result<SourceExcerpt> sourceNamed(const std::string& name)
{
    const Result<Method> method = shippedMethod(name);
    if (method)
        return sourceOf(*method);
    SourceExcerpt function = sourceOfStage(QString::fromStdString(name));
    if (function.path.isEmpty())
        return failure(
            withSuggestion(phrase("No method, and no function of the engine, is called “%1”.").arg(name),
                           name, idsOf(shippedMethods())));
    // A lesson's text says what the comment would, and has no room for more than the body.
    function.shown = function.shown.section("\n{\n", 1)
                         .section("\n}", 0, 0)
                         .remove(QRegularExpression("^    ", QRegularExpression::MultilineOption));
    return function;
}

} // namespace dtlab
