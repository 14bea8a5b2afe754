#include "ui/lab/table_models.h"

#include "core/charts/order_table.h"
#include "core/language/characters.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QDeadlineTimer>

#include <algorithm>

namespace dtlab {

QVariant NumberTable::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const QVariant& cell = rows[index.row()][index.column()];
    const bool isText = cell.typeId() == QMetaType::QString;
    switch (role) {
    case Qt::DisplayRole: return isText ? cell : textOf(cell.toDouble(), index.column());
    case Qt::UserRole: return cell;
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight));
    default: return {};
    }
}

QVariant NumberTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole && !rows.empty())
        return data(index(0, section), role);
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings.value(section) : QVariant();
}

void OutcomeTable::show(const Study& study)
{
    beginResetModel();
    headings = {say("Method"), say("Steps"), say("Evaluations"), say("Error at the end"),
                say("Energy drift (%)")};
    const bool adapts = std::ranges::any_of(
        study.plan.trials, [](const Trial& trial) { return trial.schedule.tolerance.has_value(); });
    if (adapts)
        headings.append(say("Rejected steps"));
    rows.clear();
    for (std::size_t i = 0; i < study.outcomes.size(); ++i) {
        const Outcome& outcome = study.outcomes[i];
        rows.push_back({worded(study.plan.trials[i].label), static_cast<double>(outcome.steps),
                        static_cast<double>(outcome.evaluations), outcome.error, 100 * outcome.energyDrift});
        if (adapts)
            rows.back().append(static_cast<double>(outcome.rejections));
    }
    endResetModel();
}

void OutcomeTable::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columnCount())
        return;
    // A drift is as bad down as up, and a run that never arrived is worst of all.
    const auto key = [column](const QVariantList& row) {
        const double size = std::abs(row[column].toDouble());
        return std::pair(std::isnan(size) ? std::numeric_limits<double>::infinity() : size,
                         row[0].toString());
    };
    beginResetModel();
    std::ranges::sort(rows, {}, key);
    if (order == Qt::DescendingOrder)
        std::ranges::reverse(rows);
    endResetModel();
}

QString OutcomeTable::textOf(double value, int /*column*/) const
{
    return readable(value);
}

void OrderTable::show(const Chart& convergence)
{
    beginResetModel();
    headings = {say("Method"), "Δt", say("Largest error"), say("Observed order")};
    rows.clear();
    for (const Series& curve : convergence.series)
        for (std::size_t i = 0; i < curve.points.size(); ++i)
            rows.push_back(
                {worded(curve.label), curve.points[i].x, curve.points[i].y, observedOrder(curve, i)});
    endResetModel();
}

QString OrderTable::textOf(double value, int column) const
{
    return column + 1 == columnCount() && !std::isnan(value) ? withDecimals(value, 2) : readable(value);
}

void ValueTable::show(const Plan& plan, int trial)
{
    beginResetModel();
    rows.clear();
    source_.reset();
    headings = {"n", QString::fromStdString(prettyName(plan.system ? plan.system->text->clock : "t"))};
    if (trial >= 0 && trial < std::ssize(plan.trials)) {
        const System& system = *plan.trials[trial].system;
        const Source& source = source_.emplace(Source{Run(plan.trials[trial]), plan.referenceFor(system),
                                                      system.declaredCount, system.energy.has_value()});
        for (const std::string& column : plan.columns)
            headings.append(QString::fromStdString(prettyName(column)));
        for (int i = 0; i < system.declaredCount; ++i)
            headings.append((source.reference.isClosedForm() ? say("exact %1") : say("reference %1"))
                                .arg(headings[2 + i]));
        headings.append(say("Error"));
        if (source.hasEnergy)
            headings.append(say("Energy"));
    }
    endResetModel();
}

bool ValueTable::canFetchMore(const QModelIndex& parent) const
{
    constexpr std::size_t mostCells = 1'000'000;
    return !parent.isValid() && source_ && source_->run.ending() == Ending::Running &&
           rows.size() * headings.size() < mostCells;
}

void ValueTable::fetchMore(const QModelIndex& /*parent*/)
{
    constexpr std::size_t rowsAtOnce = 250;
    std::vector<QVariantList> fresh;
    const QDeadlineTimer patience(100);
    while (source_ && source_->run.ending() == Ending::Running && fresh.size() < rowsAtOnce &&
           !patience.hasExpired()) {
        const Row& row = source_->run.row();
        QVariantList& cells = fresh.emplace_back(QVariantList{static_cast<double>(row.step), row.t});
        std::ranges::copy(row.y, std::back_inserter(cells));
        const std::span<const double> exact = source_->reference.at(row.t);
        for (int i = 0; i < source_->declaredCount; ++i)
            cells.append(exact.empty() ? gap.x : exact[i]);
        cells.append(source_->reference.errorOf(row));
        if (source_->hasEnergy)
            cells.append(row.energy);
        source_->run.advance();
    }
    if (fresh.empty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(fresh.size()) - 1);
    rows.insert(rows.end(), fresh.begin(), fresh.end());
    endInsertRows();
}

/// Seven decimals, as textbooks print them.
QString ValueTable::textOf(double value, int column) const
{
    if (column < 2)
        return QString::number(value, 'g', 10);
    const bool ordinary = value == 0 || (std::abs(value) >= 1e-5 && std::abs(value) < 1e6);
    return ordinary ? withDecimals(value, 7) : readable(value, 4);
}

} // namespace dtlab
