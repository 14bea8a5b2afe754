#pragma once

#include "core/logs/identify.h"
#include "ui/charts/chart_grid.h"
#include "ui/widgets/background_job.h"

#include <QDialog>

class QComboBox;
class QVBoxLayout;

namespace dtlab {

/// A log of a spring from someone's own engine, over the true solution and the likeliest methods, with the
/// verdict.
class LogDialog : public QDialog {
    Q_OBJECT

public:
    LogDialog(const Kit& kit, LogTable table, QWidget* parent);

private:
    QWidget* makePanel();
    void examine();
    void showVerdict(const std::vector<Message>& lines, bool good);

    Theme theme_;
    std::shared_ptr<const LogTable> table_;
    System system_;
    std::vector<std::string> fitted_;
    std::optional<double> step_; ///< Of a log whose time counts frames.
    std::array<QComboBox*, 3> columns_{};
    QVBoxLayout* verdict_;
    ChartGrid* charts_;
    BackgroundJob job_;
};

} // namespace dtlab
