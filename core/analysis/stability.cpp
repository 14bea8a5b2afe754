#include "core/analysis/stability.h"

#include "core/integrators/forward_euler.h"
#include "core/integrators/runge_kutta4.h"
#include "core/integrators/semi_implicit_euler.h"
#include "core/integrators/verlet.h"
#include "core/integrators/yoshida4.h"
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

/// For a two-step method whose growth factors solve a r^2 + b r + c = 0.
double twoStepMargin(Complex a, Complex b, Complex c)
{
    const Complex root = std::sqrt(b * b - 4.0 * a * c);
    return 2 * std::abs(a) - std::max(std::abs(b + root), std::abs(b - root));
}

/// One step of length 1 is a linear map of three numbers. By Jury's criterion, four inequalities on its
/// characteristic polynomial r^3 + p r^2 + q r + s say whether every root is inside the unit circle.
double marginOfMap(const Eigen::Matrix3d& map)
{
    const double p = -map.trace();
    const double q = (p * p - (map * map).trace()) / 2;
    const double s = -map.determinant();
    return std::min({1 + p + q + s, 1 - p + q - s, 1 - std::abs(s), 1 - s * s - std::abs(q - p * s)});
}

/// The rule is carried out on pairs, which f treats as complex numbers. Its map is of x, v and x_prev.
double ruleMargin(const Rule& rule, Complex z)
{
    using enum Rule::Given;
    using enum Rule::Instruction::Kind;
    std::vector<Complex> r(rule.registerCount);
    const auto stepped = [&](double x, double v, double xPrev) -> Eigen::Vector3d {
        r[X] = r[XOld] = x;
        r[V] = r[VOld] = v;
        r[XPrev] = xPrev;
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
                rule.assignsPrevious ? r[XPrev].real() : x};
    };
    Eigen::Matrix3d map;
    map.col(0) = stepped(1, 0, 0);
    if (rule.isFirstOrder)
        return 1 - std::abs(r[X]);
    map.col(1) = stepped(0, 1, 0);
    map.col(2) = stepped(0, 0, 1);
    return marginOfMap(map);
}

/// Its map is of x, v and a.
double mechanicalMargin(Formula formula, Complex z)
{
    const auto force = [z](double /*t*/, double x, double v) { return 2 * z.real() * v - std::norm(z) * x; };
    const auto stepped = [&](double x, double v, double a) -> Eigen::Vector3d {
        if (formula == Formula::SemiImplicitEuler) {
            const Motion<double> next = semiImplicitEuler(force, 0, Motion<double>{x, v}, 1);
            return {next.x, next.v, 0};
        }
        if (formula == Formula::Verlet) {
            const VerletState<double> next = verlet(force, 0, VerletState<double>{x, v, a, 1}, 1);
            return {next.x, next.xPrev, next.a};
        }
        const AcceleratedMotion<double> now{x, v, a};
        const AcceleratedMotion<double> next =
            formula == Formula::Yoshida4 ? yoshida4(force, 0, now, 1) : velocityVerlet(force, 0, now, 1);
        return {next.x, next.v, next.a};
    };
    Eigen::Matrix3d map;
    map << stepped(1, 0, 0), stepped(0, 1, 0), stepped(0, 0, 1);
    return marginOfMap(map);
}

} // namespace

StabilityMargin stabilityMargin(const Method& method)
{
    if (method.formula == Formula::Tableau)
        return tableauMargin(method.tableau);
    if (method.formula == Formula::Rule)
        return [rule = method.rule](Complex z) { return ruleMargin(rule, z); };
    return [formula = method.formula](Complex z) {
        const auto f = [z](double /*t*/, const Complex& y) { return z * y; };
        switch (formula) {
        case Formula::ForwardEuler: return 1 - std::abs(forwardEuler(f, 0, Complex(1), 1));
        case Formula::RungeKutta4: return 1 - std::abs(rungeKutta4(f, 0, Complex(1), 1));
        case Formula::BackwardEuler: return std::abs(1.0 - z) - 1;
        case Formula::AdamsBashforth2: return twoStepMargin(1, -1.0 - 1.5 * z, 0.5 * z);
        case Formula::Bdf2: return twoStepMargin(3.0 - 2.0 * z, -4, 1);

        default: return mechanicalMargin(formula, z);
        }
    };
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
    const StabilityMargin margin = stabilityMargin(method);
    double largest = std::numeric_limits<double>::infinity();
    for (const Complex lambda : eigenvaluesAtStart(system)) {
        const double rate = std::abs(lambda);
        if (rate == 0 || lambda.real() > 1e-12 * rate)
            continue;
        // A method that neither damps nor grows sits on the edge, give or take round-off.
        const auto stableAt = [&](double size) {
            return margin(lambda / rate * size) > -1e-13 * (1 + std::pow(size, 4));
        };
        double stable = 0;
        double unstable = 1e-4;
        while (stableAt(unstable) && unstable < 1e4)
            stable = std::exchange(unstable, unstable * 1.02);
        for (int halving = 0; halving < 50 && stable > 0; ++halving)
            (stableAt((stable + unstable) / 2) ? stable : unstable) = (stable + unstable) / 2;
        if (stable < 0.99e4)
            largest = std::min(largest, stable / rate);
    }
    return largest;
}

} // namespace dtlab
