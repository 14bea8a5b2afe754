#include "ui/lesson/selection_view.h"

#include "lessons/files/user_files.h"
#include "lessons/progress/selection_table.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/link_card.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace dtlab {
namespace {

QLabel* makeTableCell(const Theme& theme, const std::optional<Attempt>& attempt)
{
    QLabel* cell = makeParagraph(
        !attempt ? say("not tried")
                 : (attempt->passed ? "✓\n" : "✗\n") +
                       (std::isfinite(attempt->score) ? readable(attempt->score, 2) : say("blew up")),
        theme.font(13, attempt && attempt->passed ? QFont::Bold : QFont::Normal));
    const QColor ink = !attempt ? theme.quiet : attempt->passed ? theme.good : theme.bad;
    cell->setAlignment(Qt::AlignCenter);
    cell->setStyleSheet(
        QString("color: %1; background: %2; border-radius: 7px; padding: 3px 0")
            .arg(ink.name(), mixed(theme.page, ink, attempt && attempt->passed ? 0.16 : 0.05).name()));
    cell->setAccessibleName(cell->text());
    return cell;
}

QLayout* makeTableGrid(const Theme& theme, const SelectionTable& table, LessonSession& session)
{
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    const auto columns = static_cast<int>(table.columns.size());
    for (int column = 0; column <= columns; ++column) {
        QLabel* heading =
            makeParagraph(column < columns ? worded(table.columns[column].label) : say("The usual advice"),
                          theme.font(12, QFont::DemiBold));
        heading->setAlignment(Qt::AlignHCenter | Qt::AlignBottom);
        grid->addWidget(heading, 0, column + 1);
        grid->setColumnStretch(column + 1, column < columns ? 11 : 16);
    }
    grid->setColumnStretch(0, 18);
    for (int line = 1; const SelectionTable::Row& row : table.rows) {
        auto* name = new LinkCard(theme, worded(row.trial.name), worded(row.trial.scoreName));
        QObject::connect(name, &LinkCard::clicked, &session,
                         [&session, step = row.step] { session.goTo(step); });
        grid->addWidget(name, line, 0);
        for (int column = 0; column < columns; ++column) {
            QLabel* cell = makeTableCell(theme, row.cells[column]);
            cell->setAccessibleDescription(
                say("%1: %2").arg(worded(row.trial.name), worded(table.columns[column].label)));
            grid->addWidget(cell, line, column + 1);
        }
        QStringList usual;
        for (const Message& option : row.usual)
            usual.append(worded(option));
        QLabel* advice = makeParagraph(usual.join('\n'), theme.font(13, QFont::Medium), "tinted");
        advice->setAlignment(Qt::AlignCenter);
        advice->setMargin(5);
        grid->addWidget(advice, line++, columns + 1);
    }
    return grid;
}

} // namespace

QWidget* makeSelectionView(const Theme& theme, LessonSession& session)
{
    const SelectionTable table =
        selectionTable(session.lesson(), session.key(), session.recordFile().record());
    auto* view = new QWidget;
    QPushButton* save = makeButton(say("Save as CSV…"));
    QObject::connect(save, &QPushButton::clicked, view, [view, table] {
        askToSave(view, "selection.csv", "CSV", [table](const QString& path) {
            return writeFile(path, spreadsheetBytes(csvOf(table, currentTranslator())));
        });
    });
    QVBoxLayout* column = makeColumn(view, {12, 14, 12, 14}, 12);
    column->addLayout(
        makeRow({makeLabel(say("Your selection table"), theme.font(17, QFont::Bold)), nullptr, save}));
    column->addLayout(makeTableGrid(theme, table, session));
    column->addWidget(
        makeParagraph(say("✓ met the trial’s goals. Click a trial to try more."), theme.font(13), "quiet"));
    column->addStretch();
    QScrollArea* page = makePage(view);
    page->setAccessibleName(say("Your selection table"));
    return page;
}

} // namespace dtlab
