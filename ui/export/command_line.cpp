#include "ui/export/command_line.h"

#include "core/base/text.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/figure_keys.h"
#include "core/experiment/short_keys.h"
#include "core/files/writer.h"
#include "lessons/engines/shell_words.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {
namespace {

std::optional<QString> typedAs(const Node& value)
{
    if (value.kind == Node::Kind::List || value.kind == Node::Kind::Table)
        return std::nullopt;
    if (value.kind == Node::Kind::Number)
        return QString::fromStdString(fractionOrDecimal(value.number));
    return QString::fromStdString(value.kind == Node::Kind::Flag ? tomlFlag(value.flag) : value.text);
}

/// Returns false where no option says it.
bool addOptions(const Node& entry, QStringList& options)
{
    const QString key = QString::fromStdString(entry.key);
    const bool isList = QStringList{"methods", "charts", "faults", "equations"}.contains(key);
    const bool isSingle = isSteppingKey(entry.key) || QStringList{"system", "scene", "title"}.contains(key);
    QStringList values;
    for (const Node& item : isSingle ? std::span(&entry, 1) : entry.items) {
        const std::optional<QString> value = typedAs(item);
        if (!value)
            return false;
        values.append(key == "set" ? QString::fromStdString(item.key) + '=' + *value : *value);
    }
    if (key == "equal_cost")
        options << "--equal-cost";
    for (const QString& value :
         key == "set" || key == "equations" || values.isEmpty() ? values : QStringList(values.join(',')))
        options << "--" + (isList ? key.chopped(1) : key) << value;
    return key == "equal_cost" || ((isList || isSingle || key == "set") && !values.isEmpty());
}

} // namespace

std::optional<QStringList> exportOptions(const Experiment& experiment)
{
    Experiment bare = withFigure(experiment, {}).value();
    bare.charts = experiment.figure.charts.empty() ? experiment.charts : experiment.figure.charts;
    QStringList options;
    const Node keys = shortKeysOf(bare).value_or(Node{});
    for (const Node& entry : keys.items)
        if (!addOptions(entry, options))
            return std::nullopt;

    for (const auto& [path, text] : figureEntries(experiment, currentTranslator())) {
        const QString key = QString::fromStdString(path);
        const QString option = "--" + QString(key).replace('_', '-');
        if (QStringList{"transparent", "greyscale", "panel_marks", "quiet_exits", "serif"}.contains(key))
            options << option;
        else if (key == "reference" || key == "markers")
            options << "--no-" + key;
        else if (key == "title" || key == "names" || key.contains('.'))
            options << "--figure" << key + '=' + QString::fromStdString(text);
        else if (key != "charts")
            options << option << QString::fromStdString(text);
    }
    return options;
}

QString exportCommand(const Experiment& experiment, const QString& output)
{
    QStringList words =
        QStringList{"dtlab", "export"} + exportOptions(experiment).value_or(QStringList{"experiment.toml"});
    if (const auto* scene = std::get_if<SceneSubject>(&experiment.subject); scene && scene->engine)
        words << "--engine" << QString::fromStdString(scene->engine->name);
    if (currentLanguage() != systemLanguage())
        words << "--language" << QString::fromUtf8(currentLanguage().code);
    words << "-o" << output;
    std::ranges::transform(words, words.begin(), [](const QString& word) { return quotedForShell(word); });
    return words.join(' ');
}

} // namespace dtlab
