#include "core/integrators/tableau.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dtlab {
namespace {

// Tableaux are often copied from print with nine or ten digits.
constexpr double conditionTolerance = 1e-8;

/// A rooted tree stands for one term of the solution's Taylor series. A method gets that term
/// right if sum b(i) weights(i) = 1 / density.
struct RootedTree {
    int order = 1;
    double density = 1;
    std::vector<double> weights;
    std::size_t lastBranch = 0; ///< Branches are added in order, so that each tree is grown once.
};

double dot(const std::vector<double>& a, const std::vector<double>& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

} // namespace

bool Tableau::isExplicit() const
{
    for (int i = 0; i < stages(); ++i)
        if (std::any_of(a[i].begin() + i, a[i].end(), [](double entry) { return entry != 0; }))
            return false;
    return true;
}

bool Tableau::isSymplectic() const
{
    for (int i = 0; i < stages(); ++i)
        for (int j = 0; j < stages(); ++j)
            if (std::abs(b[i] * a[i][j] + b[j] * a[j][i] - b[i] * b[j]) > conditionTolerance)
                return false;
    return true;
}

int Tableau::order(const std::vector<double>& weights) const
{
    constexpr int highestOrder = 8;
    std::vector<RootedTree> trees{{.weights = std::vector<double>(stages(), 1)}};
    const auto fails = [&](const RootedTree& tree) {
        return std::abs(dot(weights, tree.weights) - 1 / tree.density) > conditionTolerance;
    };
    if (fails(trees[0]))
        return 0;

    for (int order = 2; order <= highestOrder; ++order) {
        const std::size_t smaller = trees.size();
        for (std::size_t trunk = 0; trunk < smaller; ++trunk) {
            for (std::size_t branch = trees[trunk].lastBranch; branch < smaller; ++branch) {
                if (trees[trunk].order + trees[branch].order != order)
                    continue;
                RootedTree tree{order,
                                trees[trunk].density / trees[trunk].order * trees[branch].density * order,
                                trees[trunk].weights, branch};
                for (int i = 0; i < stages(); ++i)
                    tree.weights[i] *= dot(a[i], trees[branch].weights);
                if (fails(tree))
                    return order - 1;
                trees.push_back(std::move(tree));
            }
        }
    }
    return highestOrder;
}

} // namespace dtlab
