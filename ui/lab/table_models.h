#pragma once

#include "core/charts/study.h"

#include <QAbstractTableModel>

namespace dtlab {

/// Rows of numbers under headings. Qt::UserRole gives the number itself, for sorting and copying.
class NumberTable : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(headings.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    virtual QString textOf(double value, int column) const = 0;

    QStringList headings;
    std::vector<QVariantList> rows;
};

/// How each curve did: its error, its energy drift and its cost.
class OutcomeTable : public NumberTable {
public:
    using NumberTable::NumberTable;
    void show(const Study& study);
    void sort(int column, Qt::SortOrder order) override;

protected:
    QString textOf(double value, int column) const override;
};

/// The points of a convergence chart, each with the order that it shows against the one before.
class OrderTable : public NumberTable {
public:
    using NumberTable::NumberTable;
    void show(const Chart& convergence);

protected:
    QString textOf(double value, int column) const override;
};

/// One curve's values at each step, beside the true ones. Rows are computed as they are scrolled to.
class ValueTable : public NumberTable {
public:
    using NumberTable::NumberTable;
    void show(const Plan& plan, int trial);

    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

protected:
    QString textOf(double value, int column) const override;

private:
    struct Source {
        Run run;
        Reference reference;
        int declaredCount;
        bool hasEnergy;
    };

    std::optional<Source> source_;
};

} // namespace dtlab
