#include "ui/lab/log_dialog.h"

#include "core/charts/log_charts.h"
#include "core/equations/plan.h"
#include "core/experiment/experiment_file.h"
#include "ui/text/language.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

#include <QFileInfo>
#include <QGridLayout>

namespace dtlab {

LogDialog::LogDialog(const Kit& kit, LogTable table, QWidget* parent)
    : QDialog(parent),
      theme_(kit.theme),
      table_(std::make_shared<LogTable>(withFrameCounter(std::move(table)))),
      system_(*systemExperiment("oscillator").and_then(makePlan).value().system),
      verdict_(new QVBoxLayout),
      charts_(new ChartGrid(kit, {}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(say("%1: %2").arg(say("Your own engine"),
                                     QFileInfo(QString::fromStdString(table_->source)).fileName()));
    resize(QSize(theme_.px(1200), theme_.px(660)).boundedTo(parent->size() - QSize(20, 20)));
    QScrollArea* panel = makeSidePanel(makePanel());
    panel->setAccessibleName(say("Your own engine"));
    panel->setFixedWidth(theme_.px(330));
    QHBoxLayout* row = makeRow({panel, charts_}, 10);
    row->setContentsMargins(0, 0, 10, 0);
    setLayout(row);

    const Result<ColumnChoice> guess = guessColumns(*table_);
    columns_[0]->setCurrentIndex(guess ? static_cast<int>(guess->t) : -1);
    columns_[1]->setCurrentIndex(guess ? static_cast<int>(guess->x) : -1);
    columns_[2]->setCurrentIndex(
        static_cast<int>(guess.value_or(ColumnChoice{}).v.value_or(table_->columns.size())));
    if (guess)
        examine();
    else
        showVerdict({guess.error()}, false);
}

QWidget* LogDialog::makePanel()
{
    auto* grid = new QGridLayout;
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeHeading(theme_, say("Columns")), 0, 0, 1, 3);
    const std::array names{say("Time"), say("Position"), say("Velocity")};
    for (std::size_t which = 0; which < names.size(); ++which) {
        QComboBox* combo = columns_[which] = makeCombo(names[which]);
        combo->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        for (std::size_t column = 0; column < table_->columns.size(); ++column)
            combo->addItem(QString::fromStdString(labelOfColumn(*table_, column)));
        connect(combo, &QComboBox::activated, this, &LogDialog::examine);
        const int row = grid->rowCount();
        grid->addWidget(makeLabel(names[which], theme_.font(14)), row, 0);
        grid->addWidget(combo, row, 1, 1, 2);
    }
    columns_[2]->addItem(say("none"));
    auto* frame = new NumberField(say("Seconds a frame"), true);
    frame->setPlaceholderText("1/60");
    frame->setToolTip(say("Only where the time is a frame counter"));
    connect(frame, &NumberField::entered, this, [this](double seconds) {
        step_ = seconds;
        examine();
    });
    const int frameRow = grid->rowCount();
    grid->addWidget(makeLabel(say("Seconds a frame"), theme_.font(14)), frameRow, 0);
    grid->addWidget(frame, frameRow, 1, 1, 2);

    grid->addWidget(makeHeading(theme_, "x″ = −omega² x − damping v"), grid->rowCount(), 0, 1, 3);
    for (const Assignment& parameter : system_.parameters) {
        const QString name = QString::fromStdString(parameter.name);
        auto* value = new NumberField(name, false);
        auto* fit = new Switch(theme_, say("Fit"));
        value->setValue(parameter.value);
        fit->setAccessibleName(say("%1: %2").arg(say("Fit"), name));
        connect(value, &NumberField::entered, this, [this, key = parameter.name](double number) {
            system_ = withParameters(system_, {key}, {&number, 1});
            examine();
        });
        connect(fit, &Switch::toggled, this, [this, key = parameter.name](bool on) {
            std::erase(fitted_, key);
            if (on)
                fitted_.push_back(key);
            examine();
        });
        const int row = grid->rowCount();
        grid->addWidget(makeLabel(name, theme_.font(14)), row, 0);
        grid->addWidget(value, row, 1);
        grid->addWidget(fit, row, 2);
    }

    auto* panel = new QWidget;
    QVBoxLayout* column = makeColumn(panel, {14, 12, 14, 12}, 8);
    column->addLayout(grid);
    column->addSpacing(10);
    column->addLayout(verdict_);
    column->addStretch();
    return panel;
}

void LogDialog::examine()
{
    if (columns_[0]->currentIndex() < 0 || columns_[1]->currentIndex() < 0)
        return;
    const auto chosen = [this](std::size_t which) {
        return static_cast<std::size_t>(columns_[which]->currentIndex());
    };
    const ColumnChoice choice{chosen(0), chosen(1),
                              chosen(2) < table_->columns.size() ? std::optional(chosen(2)) : std::nullopt};
    showVerdict({phrase("Comparing…")}, true);
    job_.cancel();
    job_.start([this, choice, step = step_, table = table_, system = system_,
                fitted = fitted_](const Progress& progress) -> std::function<void()> {
        const Result<Trajectory> log = trajectoryOf(*table, choice, step);
        const Result<Identification> result =
            log.and_then([&](const Trajectory& rows) { return identify(rows, system, fitted, progress); });
        return [this, result, charts = result ? logCharts(*log, *result) : std::vector<Chart>()] {
            charts_->setCharts(charts);
            showVerdict(result ? result->verdict() : std::vector{result.error()},
                        result && !result->matches().empty());
        };
    });
}

void LogDialog::showVerdict(const std::vector<Message>& lines, bool good)
{
    clearLayout(verdict_);
    for (const Message& line : lines) {
        const bool isFirst = &line == lines.data();
        const QString words = wordedAtLine(line.place().line, line);
        QLabel* label = makeParagraph(words, isFirst ? theme_.font(16, QFont::Bold) : theme_.font(14),
                                      isFirst && !good ? "problem" : "");
        label->setAccessibleName(words);
        verdict_->addWidget(label);
    }
}

} // namespace dtlab
