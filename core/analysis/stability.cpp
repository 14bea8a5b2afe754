#include "core/analysis/stability.h"

#include "core/stepping/dynamics.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <limits>
#include <utility>

namespace dtlab {
namespace {

using Complex = std::complex<double>;

/// The coefficients of det(I - z M), from z^0 up, by the recurrence of Faddeev and LeVerrier.
std::vector<double> determinantPolynomial(const Eigen::MatrixXd& matrix)
{
    std::vector<double> coefficients{1};
    Eigen::MatrixXd power = Eigen::MatrixXd::Zero(matrix.rows(), matrix.cols());
    for (int k = 1; k <= matrix.rows(); ++k) {
        power.diagonal().array() += coefficients.back();
        power = matrix.lazyProduct(power).eval();
        coefficients.push_back(-power.trace() / k);
    }
    return coefficients;
}

double sizeAt(const std::vector<double>& coefficients, Complex z)
{
    Complex sum = 0;
    for (std::size_t k = coefficients.size(); k-- > 0;)
        sum = sum * z + coefficients[k];
    return std::sqrt(std::norm(sum));
}

/// One step multiplies y by det(I - z A + z 1 b^T) / det(I - z A).
StabilityMargin tableauMargin(const Tableau& tableau)
{
    Eigen::MatrixXd a(tableau.stages(), tableau.stages());
    Eigen::MatrixXd aMinusB = a;
    for (int i = 0; i < tableau.stages(); ++i) {
        for (int j = 0; j < tableau.stages(); ++j) {
            a(i, j) = tableau.a[i][j];
            aMinusB(i, j) = tableau.a[i][j] - tableau.b[j];
        }
    }
    return [above = determinantPolynomial(aMinusB), below = determinantPolynomial(a)](Complex z) {
        return sizeAt(below, z) - sizeAt(above, z);
    };
}

/// The rule is carried out on pairs, which f treats as complex numbers. Its map is of x, v, and x_prev
/// or a_prev.
double ruleMargin(const Rule& rule, Complex z)
{
    using enum Rule::Given;
    using enum Rule::Instruction::Kind;
    std::vector<Complex> r(rule.registerCount);
    const auto stepped = [&](double x, double v, double xPrev) -> std::array<double, 3> {
        r[X] = r[XOld] = x;
        r[V] = r[VOld] = v;
        r[XPrev] = r[APrev] = xPrev;
        r[T] = 0;
        r[Dt] = r[DtPrev] = {1, 1};
        for (const Rule::Instruction& one : rule.instructions) {
            const Complex a = r[one.operands[0]];
            const Complex b = r[one.operands[1]];
            switch (one.kind) {
            case Constant: r[one.result] = {one.constant, one.constant}; break;
            case Copy: r[one.result] = a; break;
            case Acceleration: r[one.result] = 2 * z.real() * b - std::norm(z) * a; break;
            case Slope: r[one.result] = z * b; break;
            case Arithmetic:
                r[one.result] = {calculate(one.operation, a.real(), b.real()),
                                 calculate(one.operation, a.imag(), b.imag())};
            }
        }
        return {r[X].real(), rule.assignsVelocity ? r[V].real() : r[X].real() - x,
                rule.keepsForce        ? r[APrev].real()
                : rule.assignsPrevious ? r[XPrev].real()
                                       : x};
    };
    const std::array<double, 3> fromX = stepped(1, 0, 0);
    if (rule.isFirstOrder)
        return 1 - std::abs(r[X]);
    return marginOfMap({fromX, stepped(0, 1, 0), stepped(0, 0, 1)});
}

} // namespace

StabilityMargin stabilityMargin(const Method& method)
{
    if (method.formula)
        return method.formula->stabilityMargin;
    if (method.isRule)
        return [rule = method.rule](Complex z) { return ruleMargin(rule, z); };
    return tableauMargin(method.tableau);
}

std::vector<Complex> eigenvaluesAtStart(const System& system)
{
    constexpr int mostVariables = 128;
    if (system.size() > mostVariables)
        return {};
    const Eigen::VectorXd start = Eigen::VectorXd::Map(system.start.data(), system.size());
    const Eigen::EigenSolver<Eigen::MatrixXd> solver(
        Dynamics<double>(system).jacobian(system.startTime, start), false);
    if (solver.info() != Eigen::Success || !solver.eigenvalues().allFinite())
        return {};
    return {solver.eigenvalues().begin(), solver.eigenvalues().end()};
}

double largestStableStep(const Method& method, const System& system)
{
    // The search goes outwards along each rate's direction, in |z| = |lambda| dt, and then bisects.
    constexpr double nearest = 1e-4;
    constexpr double furthest = 1e4; // A method that is stable this far out has no limit.
    constexpr double growth = 1.02;  // Small, so that it seldom steps over an unstable stretch.
    constexpr int bisections = 50;
    const StabilityMargin margin = stabilityMargin(method);
    double largest = std::numeric_limits<double>::infinity();
    const std::vector<Complex> eigenvalues = eigenvaluesAtStart(system);
    for (const Complex lambda : eigenvalues) {
        const double rate = std::abs(lambda);
        if (rate == 0 || lambda.real() > 1e-12 * rate)
            continue;
        // The margin of a method for x'' = a is of a pair of rates. A real rate makes one only with a twin,
        // as at critical damping.
        const auto isTwin = [&](Complex other) { return std::abs(other - lambda) < 1e-3 * rate; };
        if (method.needsSecondOrder() && lambda.imag() == 0 && std::ranges::count_if(eigenvalues, isTwin) < 2)
            return std::numeric_limits<double>::quiet_NaN();
        // A method that neither damps nor grows sits on the edge, give or take round-off.
        const auto stableAt = [&](double size) {
            return margin(lambda / rate * size) > -1e-13 * (1 + std::pow(size, 4));
        };
        double stable = 0;
        double unstable = nearest;
        while (stableAt(unstable) && unstable < furthest)
            stable = std::exchange(unstable, unstable * growth);
        for (int halving = 0; halving < bisections && stable > 0; ++halving)
            (stableAt((stable + unstable) / 2) ? stable : unstable) = (stable + unstable) / 2;
        if (stable < 0.99 * furthest)
            largest = std::min(largest, stable / rate);
    }
    return largest;
}

} // namespace dtlab
