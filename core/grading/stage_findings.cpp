#include "core/grading/stage_findings.h"

#include "core/base/text.h"
#include "core/grading/blame.h"
#include "core/grading/test_runs.h"
#include "core/integrators/newton.h"

#include <algorithm>
#include <numeric>

namespace dtlab {
namespace {

std::string commaSeparated(const std::vector<double>& numbers)
{
    std::vector<std::string> texts(numbers.size());
    std::ranges::transform(numbers, texts.begin(),
                           [](double number) { return roundedText(isAbout(number, 0) ? 0 : number, 3); });
    return joined(texts, ", ");
}

/// Whether some weights would give these stages an order as high as their number. A method such as SSP(4,3)
/// gives up an order for another virtue, and no weights would.
bool otherWeightsWouldDo(const Tableau& tableau)
{
    const std::vector<OrderCondition> conditions = orderConditions(tableau.a, tableau.stages());
    Eigen::MatrixXd rows(conditions.size(), tableau.stages());
    Eigen::VectorXd targets(conditions.size());
    for (int i = 0; i < targets.size(); ++i) {
        rows.row(i) = Eigen::RowVectorXd::Map(conditions[i].weights.data(), tableau.stages());
        targets[i] = conditions[i].target;
    }
    const Eigen::VectorXd weights =
        solveLinear(rows.transpose().lazyProduct(rows), rows.transpose().lazyProduct(targets));
    return (rows.lazyProduct(weights) - targets).norm() < 1e-7;
}

} // namespace

std::optional<Finding> wastedStage(const Method& method, const ReportCard& card, const Sampling& stages)
{
    const std::vector<double>& weights = stages.tableau.b;
    // A last stage of no weight serves an error estimate.
    const std::size_t count = weights.size() - (weights.size() > 2 && isAbout(weights.back(), 0) ? 1 : 0);
    if (count < 2 || count > 4 || card.order > static_cast<double>(count) - 0.5 || card.symplectic)
        return std::nullopt;
    if (stages.stale)
        return Finding{
            lineOfCall(method, *stages.stale),
            phrase(
                "Stage %1 does not use the slope that stage %2 has just found, but an older one. %3 evaluations give only order %4.")
                .arg(*stages.stale + 1)
                .arg(*stages.stale)
                .arg(count)
                .arg(roundedText(card.order, 1))};
    if (otherWeightsWouldDo(stages.tableau))
        return Finding{
            lineThatSets(method, stages.weightsAreOfVelocity ? Rule::V : Rule::X),
            phrase(
                "The weights %1 do not suit slopes that are sampled at %2 of the step. %3 evaluations give only order %4.")
                .arg(commaSeparated(weights))
                .arg(commaSeparated(stages.reach))
                .arg(count)
                .arg(roundedText(card.order, 1))};
    if (stages.isRungeKutta && card.order > std::max(1.5, static_cast<double>(count) - 1.5))
        return std::nullopt;
    return Finding{
        0,
        phrase(
            "%1 evaluations give order %2. If more was intended, check how far each stage reaches, and along which slope.")
            .arg(count)
            .arg(roundedText(card.order, 1))};
}

std::vector<Finding> slipsIn(const Method& method)
{
    const Tableau& tableau = method.tableau;
    const auto sum = [](const std::vector<double>& row) {
        return roundedText(std::accumulate(row.begin(), row.end(), 0.0), 9);
    };
    std::vector<Finding> findings;
    if (const std::optional<int> row = firstRowOffItsTime(tableau))
        findings.push_back(
            {0, phrase("Row %1 of a adds up to %2, but its c is %3. Check that row for a slip.")
                    .arg(*row + 1)
                    .arg(sum(tableau.a[*row]))
                    .arg(roundedText(tableau.c[*row], 9))});
    if (!tableau.bLower.empty() && method.judged.lowerOrder == 0)
        findings.push_back(
            {0,
             phrase(
                 "The lower weights b_lower add up to %1, not 1. If your source lists the differences from b, give b minus those.")
                 .arg(sum(tableau.bLower))});
    return findings;
}

Finding wrongTimes(const Method& method, const ReportCard& card, const std::optional<Sampling>& stages)
{
    const Message drop = phrase("Where the force depends on time, the order drops to %1.")
                             .arg(roundedText(card.orderWithForcing, 1));
    for (std::size_t i = 0; stages && i < stages->tableau.c.size(); ++i)
        if (!isAbout(stages->tableau.c[i], stages->reach[i]))
            return {lineOfCall(method, i),
                    phrase("Stage %1 looks %2 of a step ahead, but asks for the force at t + %3·dt. %4")
                        .arg(i + 1)
                        .arg(commaSeparated({stages->reach[i]}))
                        .arg(commaSeparated({stages->tableau.c[i]}))
                        .arg(drop)};
    return {
        lineOfLastCall(method, card),
        phrase("The force is asked for at the wrong time: give each call its own, as in a(x, v, t + dt). %1")
            .arg(drop)};
}

} // namespace dtlab
