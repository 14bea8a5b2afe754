#pragma once

#include "ui/equations/equation_session.h"
#include "ui/export/figure.h"
#include "ui/lab/table_models.h"
#include "ui/text/kit.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;

namespace dtlab {

/// The numbers behind the charts: each step's values, a summary of each curve, and the observed orders.
class TablePanel : public QWidget {
    Q_OBJECT

public:
    TablePanel(const Kit& kit, EquationSession& session);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void showValues();
    /// They take runs of their own, so they are measured only while they are on show.
    void measureOrders();
    /// The selection, or else the whole table, as a spreadsheet pastes it.
    void copy();
    void saveCsv(const QString& path);

    EquationSession& session_;
    ValueTable values_;
    OutcomeTable outcomes_;
    OrderTable orders_;
    Figure convergence_; ///< That `orders_` shows.
    QComboBox* curve_;
    QTableView* valueView_;
    QTableView* outcomeView_;
    QTableView* orderView_;
    QLabel* orderNote_;
    BackgroundJob measuring_;
    BackgroundJob saving_;
};

} // namespace dtlab
