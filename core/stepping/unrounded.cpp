#include "core/stepping/unrounded.h"

#include "core/base/text.h"
#include "core/integrators/newton.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace dtlab {
namespace {

constexpr int highestJudgedOrder = 8;

/// The fewest significant digits that give this very double.
int digitsOf(double value)
{
    int digits = 1;
    while (digits < 17 && plainNumber(fmt::format("{:.{}e}", value, digits - 1)) != value)
        ++digits;
    return digits;
}

/// The entries of a and b, each with the worth of its last digit; that is 0 for one that was not rounded.
struct Entries {
    std::vector<double*> places;
    std::vector<double> grains;
    int digits = 0;

    explicit Entries(Tableau& tableau)
    {
        constexpr int fullPrecision = 15; // A fraction, such as 1/3.
        std::vector<double*> all;
        for (std::vector<double>& row : tableau.a)
            for (double& entry : row)
                all.push_back(&entry);
        for (double& entry : tableau.b)
            all.push_back(&entry);
        const auto grainOf = [](double entry) {
            return std::pow(10, std::floor(std::log10(std::abs(entry))) + 1 - digitsOf(entry));
        };
        std::erase_if(all,
                      [](const double* entry) { return *entry == 0 || digitsOf(*entry) >= fullPrecision; });
        double finest = 1;
        for (const double* entry : all) {
            digits = std::max(digits, digitsOf(*entry));
            finest = std::min(finest, grainOf(*entry));
        }
        // Tables keep either so many digits or so many decimals. Beside 0.29697761, a 0.4 is exact, but
        // 0.2181004 has only lost a last zero.
        for (double* entry : all) {
            if (digitsOf(*entry) >= std::max(3, digits - 3) ||
                (finest < 2e-3 && grainOf(*entry) < 2 * finest) ||
                (finest < 2e-4 && grainOf(*entry) < 20 * finest)) {
                places.push_back(entry);
                grains.push_back(grainOf(*entry));
            }
        }
        digits = std::min(digits, static_cast<int>(std::round(-std::log10(finest))));
    }
};

Eigen::VectorXd missesOf(const Tableau& tableau, int order)
{
    const std::vector<OrderCondition> conditions = orderConditions(tableau.a, order);
    Eigen::VectorXd misses(conditions.size());
    for (int i = 0; i < misses.size(); ++i)
        misses[i] = std::inner_product(tableau.b.begin(), tableau.b.end(), conditions[i].weights.begin(),
                                       -conditions[i].target);
    return misses;
}

/// Moves the rounded entries as little as it can until the conditions hold, by Gauss-Newton. Nothing if that
/// takes more than their last digits.
std::optional<Tableau> fittedTo(const Tableau& printed, int order)
{
    constexpr int mostRounds = 12;
    constexpr double mostGrains = 2;
    Tableau tableau = printed;
    const Entries entries(tableau);
    const auto count = std::ssize(entries.places);
    Eigen::VectorXd moved = Eigen::VectorXd::Zero(count);
    for (int round = 0; round < mostRounds && count > 0 && moved.cwiseAbs().maxCoeff() <= mostGrains;
         ++round) {
        const Eigen::VectorXd misses = missesOf(tableau, order);
        if (misses.cwiseAbs().maxCoeff() < (round + 1 < mostRounds ? 1e-14 : 1e-10))
            return tableau;
        Eigen::MatrixXd slopes(misses.size(), count);
        for (int i = 0; i < count; ++i) {
            constexpr double nudge = 1e-7;
            const double kept = std::exchange(*entries.places[i], *entries.places[i] + nudge);
            slopes.col(i) = (missesOf(tableau, order) - misses) * (entries.grains[i] / nudge);
            *entries.places[i] = kept;
        }
        // Many conditions follow from others, so the normal equations need a little damping.
        Eigen::MatrixXd normal = slopes.transpose().lazyProduct(slopes);
        normal.diagonal().array() += 1e-11 * normal.trace();
        const Eigen::VectorXd jump = solveLinear(normal, slopes.transpose().lazyProduct(misses));
        if (!jump.allFinite())
            break;
        moved -= jump;
        for (int i = 0; i < count; ++i)
            *entries.places[i] -= jump[i] * entries.grains[i];
    }
    return std::nullopt;
}

/// The tableau of the highest order that the digits allow.
Tableau bestFitOf(const Tableau& printed)
{
    constexpr int mostFittedStages = 16;
    Tableau best = printed;
    for (int order = std::max(1, printed.order(printed.b));
         order <= highestJudgedOrder && printed.stages() <= mostFittedStages; ++order) {
        if (missesOf(best, order).cwiseAbs().maxCoeff() < 1e-13)
            continue;
        const std::optional<Tableau> fitted = fittedTo(printed, order);
        if (!fitted && order > best.order(best.b))
            break;
        best = fitted.value_or(best);
    }
    return best;
}

} // namespace

std::vector<double> rowSums(const Tableau& tableau)
{
    std::vector<double> sums;
    sums.reserve(tableau.a.size());
    for (const std::vector<double>& row : tableau.a)
        sums.push_back(std::accumulate(row.begin(), row.end(), 0.0));
    return sums;
}

Unrounded unrounded(const Tableau& printed)
{
    Tableau copy = printed;
    const int digits = Entries(copy).digits;
    Unrounded result{bestFitOf(printed)};
    result.digits = result.tableau.a == printed.a && result.tableau.b == printed.b ? 0 : digits;
    // A stage time that differs from its row's sum only by rounding becomes that sum.
    const std::vector<double> sums = rowSums(result.tableau);
    for (int i = 0; i < printed.stages(); ++i) {
        const double sum = sums[i];
        double size = std::abs(sum);
        for (const double entry : result.tableau.a[i])
            size += std::abs(entry);
        const int cDigits = std::min(result.digits > 0 ? digits : 13,
                                     digitsOf(printed.c[i]) >= 3 ? digitsOf(printed.c[i]) : 13);
        if (std::abs(sum - printed.c[i]) <= size * std::pow(10, 1 - cDigits))
            result.tableau.c[i] = sum;
    }
    if (!printed.bLower.empty()) {
        copy.b = printed.bLower;
        const Tableau lower = bestFitOf(copy);
        result.lowerOrder = lower.order(lower.b);
    }
    return result;
}

} // namespace dtlab
