#pragma once

#include "ui/equations/equation_session.h"
#include "ui/lab/table_models.h"
#include "ui/style/theme.h"

#include <QWidget>

class QComboBox;
class QTableView;

namespace dtlab {

/// The numbers behind the charts: each step's values, and a summary of each curve.
class TablePanel : public QWidget {
    Q_OBJECT

public:
    TablePanel(const Theme& theme, EquationSession& session);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void showValues();
    /// The selection, or else the whole table, as a spreadsheet pastes it.
    void copy();
    void saveCsv(const QString& path);

    EquationSession& session_;
    ValueTable values_;
    OutcomeTable outcomes_;
    QComboBox* curve_;
    QTableView* valueView_;
    QTableView* outcomeView_;
    BackgroundJob saving_;
};

} // namespace dtlab
