#include "ui/scene/panels/step_dialog.h"

#include "core/engine/pipeline.h"
#include "core/faults/fault.h"
#include "lessons/model/sources.h"
#include "ui/text/language.h"
#include "ui/text/source_view.h"
#include "ui/widgets/parts.h"

#include <QDialog>
#include <QListWidget>

namespace dtlab {
namespace {

using Change = DiffLine::Change;

struct DiffSection {
    QString title;
    std::vector<DiffLine> lines;
};

std::vector<DiffSection> sectionsFor(const std::vector<std::string>& ids)
{
    std::vector<const Fault*> faults(ids.size());
    std::ranges::transform(ids, faults.begin(), [](const std::string& id) { return faultNamed(id).value(); });
    const Pipeline correct = standardPipeline();
    return {{say("Each frame"), diffOf(correct.frame, faults)},
            {say("Each step"), diffOf(correct.step, faults)},
            {say("Each sub-step"), diffOf(correct.substep, faults)},
            {say("Each search for contacts"), diffOf(correct.search, faults)},
            {say("Each iteration"), diffOf(correct.iteration, faults)}};
}

QString stageName(const DiffLine& line)
{
    return QString::fromStdString(std::string(line.stage.name));
}

QString textOf(const DiffLine& line)
{
    return (line.change == Change::Added     ? "+ "
            : line.change == Change::Removed ? "− "
                                             : "  ") +
           stageName(line);
}

QColor inkFor(Change change, const Theme& theme)
{
    // What a fault adds is wrong, and what it takes away was right.
    return change == Change::Added ? theme.bad : change == Change::Removed ? theme.good : theme.ink;
}

/// The stage that is chosen and, if it replaces another or is replaced, that one too.
void showSources(const Theme& theme, const std::vector<DiffLine>& lines, std::size_t chosen,
                 QVBoxLayout& column)
{
    const auto is = [&](std::size_t index, Change change) {
        return index < lines.size() && lines[index].change == change;
    };
    const std::size_t first =
        is(chosen, Change::Added) && is(chosen - 1, Change::Removed) ? chosen - 1 : chosen;
    const std::size_t last = is(first, Change::Removed) && is(first + 1, Change::Added) ? first + 1 : first;
    clearLayout(&column);
    for (std::size_t i = first; i <= last; ++i) {
        QLabel* heading = makeLabel(textOf(lines[i]).trimmed(), theme.codeFont(15));
        heading->setStyleSheet("font-weight: bold; color: " + inkFor(lines[i].change, theme).name());
        column.addWidget(heading);
        const SourceExcerpt source = definitionOf(stageName(lines[i]));
        column.addWidget(new SourceView(theme, source));
        column.addWidget(makeDefinitionLinks(theme, source));
    }
    column.addStretch();
}

} // namespace

void openStepDialog(const Theme& theme, const std::vector<std::string>& faults, QWidget* parent)
{
    auto* list = new QListWidget;
    list->setAccessibleName(say("Stages"));
    list->setFont(theme.codeFont(13));
    list->setFixedWidth(theme.px(270));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Scrolled by whole rows, a list that centres one of its first rows hides the heading above them.
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    std::vector<DiffLine> lines;
    for (const DiffSection& section : sectionsFor(faults)) {
        auto* heading = new QListWidgetItem(section.title, list);
        heading->setFlags({});
        heading->setFont(theme.font(13, QFont::Bold));
        heading->setForeground(theme.quiet);
        lines.emplace_back();
        for (const DiffLine& line : section.lines) {
            auto* item = new QListWidgetItem(textOf(line), list);
            item->setForeground(inkFor(line.change, theme));
            if (line.change != Change::Kept)
                item->setBackground(faded(inkFor(line.change, theme), 0.12));
            lines.push_back(line);
        }
    }

    auto* sources = new QWidget;
    QVBoxLayout* column = makeColumn(sources, {14, 12, 14, 12}, 8);
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(say("The engine’s step"));
    QScrollArea* sourcePanel = makeSidePanel(sources);
    sourcePanel->setAccessibleName(say("Source code"));
    dialog->setLayout(makeRow({list, sourcePanel}, 0));
    QObject::connect(list, &QListWidget::currentRowChanged, dialog, [theme, lines, column](int row) {
        if (row >= 0 && lines[row].stage.run)
            showSources(theme, lines, row, *column);
    });
    const auto changed =
        std::ranges::find_if(lines, [](const DiffLine& line) { return line.change != Change::Kept; });
    dialog->resize(QSize(theme.px(1180), theme.px(660)).boundedTo(parent->window()->size() - QSize(20, 20)));
    dialog->open();
    list->setCurrentRow(changed == lines.end() ? 2 : static_cast<int>(changed - lines.begin()));
    list->scrollToItem(list->currentItem(), QAbstractItemView::PositionAtCenter);
}

QWidget* makeDiffView(const Theme& theme, const std::string& fault)
{
    QFrame* view = makeCard("tinted");
    view->setAccessibleName(say("The edit to the step"));
    QVBoxLayout* column = makeColumn(view, {8, 6, 4, 6}, 0);
    for (const auto& [title, lines] : sectionsFor({fault})) {
        bool skipped = false;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const auto changes = [&all = lines](std::size_t index) {
                return index < all.size() && all[index].change != Change::Kept;
            };
            if (!changes(i - 1) && !changes(i) && !changes(i + 1)) {
                skipped = column->count() > 0;
                continue;
            }
            if (std::exchange(skipped, false))
                column->addWidget(makeLabel("  …", theme.codeFont(12), "quiet"));
            QLabel* line = makeLabel(textOf(lines[i]), theme.codeFont(12), "quiet");
            line->setMinimumWidth(1);
            if (changes(i))
                line->setStyleSheet("font-weight: bold; color: " + inkFor(lines[i].change, theme).name());
            column->addWidget(line);
        }
    }
    return view;
}

} // namespace dtlab
