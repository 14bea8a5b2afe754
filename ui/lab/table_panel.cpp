#include "ui/lab/table_panel.h"

#include "core/base/text.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"
#include "ui/export/figure_files.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QProgressDialog>
#include <QTableView>

namespace dtlab {
namespace {

QTableView* makeTable(const Theme& theme, QAbstractItemModel& model, const QString& name)
{
    auto* view = new QTableView;
    view->setModel(&model);
    view->setAccessibleName(name);
    view->setFont(theme.codeFont(13));
    view->setShowGrid(false);
    view->setAlternatingRowColors(true);
    view->setTabKeyNavigation(false);
    view->setWordWrap(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(1);
    view->verticalHeader()->setDefaultSectionSize(theme.px(22));
    view->horizontalHeader()->setFont(theme.font(13, QFont::Medium));
    view->horizontalHeader()->setHighlightSections(false);
    return view;
}

void fitColumns(QTableView& view)
{
    view.resizeColumnsToContents();
    for (int column = 0; column < view.model()->columnCount(); ++column)
        view.setColumnWidth(column, view.columnWidth(column) + 18);
}

/// As a click on its heading does.
void sortByCurrentColumn(QTableView& view)
{
    const int column = view.currentIndex().column();
    if (column < 0)
        return;
    const QHeaderView& header = *view.horizontalHeader();
    const bool ascends =
        header.sortIndicatorSection() == column && header.sortIndicatorOrder() == Qt::AscendingOrder;
    view.sortByColumn(column, ascends ? Qt::DescendingOrder : Qt::AscendingOrder);
    view.selectionModel()->setCurrentIndex(view.model()->index(0, column), QItemSelectionModel::NoUpdate);
}

} // namespace

TablePanel::TablePanel(const Kit& kit, EquationSession& session)
    : session_(session),
      curve_(makeCombo(say("Method"))),
      valueView_(makeTable(kit.theme, values_, say("Values"))),
      outcomeView_(makeTable(kit.theme, outcomes_, say("Summary"))),
      orderView_(makeTable(kit.theme, orders_, say("Orders"))),
      orderNote_(makeParagraph({}, kit.theme.font(12), "quiet"))
{
    QToolButton* valueTab = makeToggle(say("Values"), "tab");
    QToolButton* outcomeTab = makeToggle(say("Summary"), "tab");
    QToolButton* orderTab = makeToggle(say("Orders"), "tab");
    QPushButton* latexButton = makeButton(say("Save as LaTeX…"));
    QPushButton* copyButton = makeButton(say("Copy"));
    QPushButton* saveButton = makeButton(say("Save as CSV…"));
    curve_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    curve_->setMaximumWidth(kit.theme.px(240));
    outcomeView_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    outcomeView_->setSortingEnabled(true);
    outcomeView_->setAccessibleDescription(say("Enter sorts by the column that you are in."));

    QVBoxLayout* column = makeColumn(this, {14, 2, 14, 6}, 2);
    column->addLayout(
        makeRow({valueTab, outcomeTab, orderTab, curve_, nullptr, copyButton, saveButton, latexButton}));
    column->addWidget(valueView_);
    column->addWidget(outcomeView_);
    column->addWidget(orderView_);
    column->addWidget(orderNote_);

    for (const auto& [tab, parts] : {std::pair(valueTab, QWidgetList{valueView_, curve_}),
                                     {outcomeTab, {outcomeView_}},
                                     {orderTab, {orderView_, orderNote_, latexButton}}}) {
        tab->setAutoExclusive(true);
        for (QWidget* part : parts) {
            part->hide();
            connect(tab, &QToolButton::toggled, part, &QWidget::setVisible);
        }
    }
    connect(orderTab, &QToolButton::toggled, this, &TablePanel::measureOrders);
    const FileAction saveOrders = [this, typesetter = kit.typesetter](const QString& path) {
        return saveFigure(convergence_, path, *typesetter);
    };
    connect(latexButton, &QPushButton::clicked, this,
            [this, saveOrders] { askToSave(this, "orders.tex", "LaTeX", saveOrders); });
    connect(copyButton, &QPushButton::clicked, this, &TablePanel::copy);
    connect(saveButton, &QPushButton::clicked, this, [this, saveOrders] {
        if (orderView_->isVisible())
            askToSave(this, "orders.csv", "CSV", saveOrders);
        else
            askToSave(this, "values.csv", "CSV", [this](const QString& path) {
                saveCsv(path);
                return Result<void>();
            });
    });
    connect(curve_, &QComboBox::activated, this, &TablePanel::showValues);
    connect(&session, &EquationSession::studied, this, &TablePanel::refresh);
    valueTab->setChecked(true);
}

void TablePanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void TablePanel::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (outcomeView_->hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        sortByCurrentColumn(*outcomeView_);
    else
        QWidget::keyPressEvent(event);
}

void TablePanel::refresh()
{
    const std::shared_ptr<const Study> study = session_.study();
    if (!study || !isVisible())
        return;
    const QString chosen = curve_->currentText();
    curve_->clear();
    for (const Trial& trial : study->plan.trials)
        curve_->addItem(worded(trial.label));
    curve_->setCurrentIndex(std::max(0, curve_->findText(chosen)));
    showValues();

    outcomes_.show(*study);
    outcomes_.sort(outcomeView_->horizontalHeader()->sortIndicatorSection(),
                   outcomeView_->horizontalHeader()->sortIndicatorOrder());
    fitColumns(*outcomeView_);
    measureOrders();
}

void TablePanel::measureOrders()
{
    if (!orderView_->isVisible() || !session_.study())
        return;
    Experiment experiment = session_.experiment();
    experiment.figure = {.charts = {ChartKind::Convergence}};
    orders_.show({});
    convergence_ = {};
    orderNote_->setText(say("Computing") + "…");
    measuring_.start([this, experiment](const Progress& progress) -> std::function<void()> {
        return [this, figure = runForFigure(experiment, progress)] {
            orderNote_->setText(worded(figure ? figure->charts.front().caption : figure.error()));
            convergence_ = figure.value_or(Figure{});
            orders_.show(figure ? figure->charts.front() : Chart{});
            fitColumns(*orderView_);
        };
    });
}

void TablePanel::showValues()
{
    values_.show(session_.study()->plan, curve_->currentIndex());
    values_.fetchMore({});
    fitColumns(*valueView_);
}

void TablePanel::copy()
{
    const QTableView& view = valueView_->isVisible()   ? *valueView_
                             : orderView_->isVisible() ? *orderView_
                                                       : *outcomeView_;
    QAbstractItemModel& model = *view.model();
    const bool everything = !view.selectionModel()->hasSelection();
    while (everything && model.canFetchMore({}))
        model.fetchMore({});

    std::string text;
    for (int row = -1; row < model.rowCount(); ++row) {
        if (row >= 0 && !everything && !view.selectionModel()->isRowSelected(row))
            continue;
        for (int column = 0; column < model.columnCount(); ++column) {
            const QVariant cell = row < 0 ? model.headerData(column, Qt::Horizontal)
                                          : model.index(row, column).data(Qt::UserRole);
            if (cell.typeId() == QMetaType::QString)
                text += csvText(cell.toString().simplified().toStdString());
            else if (!std::isnan(cell.toDouble()))
                text += exactText(cell.toDouble());
            text += column + 1 < model.columnCount() ? '\t' : '\n';
        }
    }
    QGuiApplication::clipboard()->setText(QString::fromStdString(text));
}

/// The same table as `dtlab run` prints: every step of every curve.
void TablePanel::saveCsv(const QString& path)
{
    if (!session_.study())
        return;
    auto* dialog = new QProgressDialog(say("Saving…"), say("Cancel"), 0, 100, this);
    dialog->setMinimumDuration(400);
    connect(&saving_, &BackgroundJob::progressed, dialog,
            [dialog](double share) { dialog->setValue(qRound(99 * share)); });
    connect(&saving_, &BackgroundJob::idle, dialog, &QObject::deleteLater);
    connect(dialog, &QProgressDialog::canceled, &saving_, &BackgroundJob::cancel);
    saving_.start([this, path, study = session_.study()](const Progress& progress) -> std::function<void()> {
        const Result<void> saved = writeFile(path, [&](const TextSink& sink) {
            bool written = sink("\xEF\xBB\xBF"); // Without this mark, spreadsheets misread all but ASCII.
            writeRows(study->plan,
                      {.sink = [&](std::string_view text) { return written = written && sink(text); },
                       .progress = progress});
            return written && goOn(progress, 1);
        });
        return [this, saved] {
            if (!saved)
                showProblem(this, saved.error());
        };
    });
}

} // namespace dtlab
