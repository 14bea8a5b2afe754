#pragma once

#include <Eigen/Core>
#include <Eigen/LU>

#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>

namespace dtlab {

/// The x with `matrix` x = `right`. It is not finite where the matrix is singular.
///
/// A template, so that it is compiled with its caller's flags: they decide how Eigen allocates.
template <class Matrix = Eigen::MatrixXd>
Eigen::VectorXd solveLinear(std::type_identity_t<Matrix> matrix, const Eigen::VectorXd& right)
{
    return Eigen::PartialPivLU<Eigen::Ref<Matrix>>(matrix).solve(right);
}

/// Newton's method for g(y) = 0: replace g by its tangent, jump to the tangent's zero, repeat.
///
///     y <- y - g'(y)^-1 g(y)
///
/// It runs to round-off. Where it finds no root it returns nothing, never its last guess.
/// If `cautious`, a jump is halved until it brings g nearer to zero.
template <class State, class Residual, class Jacobian>
std::optional<State> newtonFrom(const State& guess, const Residual& g, const Jacobian& gPrime, bool cautious)
{
    using Scalar = typename State::Scalar;
    constexpr int mostIterations = 60;
    constexpr Scalar epsilon = std::numeric_limits<Scalar>::epsilon();

    State y = guess;
    Scalar lastJump = std::numeric_limits<Scalar>::infinity();
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        const Eigen::VectorXd residual = g(y).template cast<double>();
        const State jump = solveLinear(gPrime(y), residual).template cast<Scalar>();
        Scalar share = 1;
        while (cautious && share > Scalar(0.01) && !(g(State(y - share * jump)).norm() <= residual.norm()))
            share /= 2;
        y -= share * jump;
        if (!y.allFinite())
            return std::nullopt;

        const State scale =
            y.cwiseAbs().cwiseMax(guess.cwiseAbs()).cwiseMax(std::numeric_limits<Scalar>::min());
        const Scalar longestJump = jump.cwiseAbs().maxCoeff();
        const bool exact = (jump.array().abs() <= 4 * epsilon * scale.array()).all();
        // Jumps that are tiny and have stopped shrinking are the round-off in g itself.
        const bool atNoise = longestJump <= std::sqrt(epsilon) * scale.maxCoeff() && longestJump >= lastJump;
        if (exact || atNoise)
            return y;
        lastJump = longestJump;
    }
    // Near zero, an f such as 1 - exp(-y) is all round-off, and jumps never get small beside y.
    return lastJump <= 4 * epsilon ? std::optional(y) : std::nullopt;
}

/// Whole jumps are fastest, but far from the root they can go round in circles.
template <class State, class Residual, class Jacobian>
std::optional<State> newton(const Residual& g, const Jacobian& gPrime, const State& guess)
{
    const std::optional<State> root = newtonFrom(guess, g, gPrime, false);
    return root ? root : newtonFrom(guess, g, gPrime, true);
}

/// I - weight J: the derivative of y - weight f(y), where J is the derivative of f.
inline Eigen::MatrixXd identityMinus(double weight, Eigen::MatrixXd jacobian)
{
    jacobian *= -weight;
    jacobian.diagonal().array() += 1;
    return jacobian;
}

} // namespace dtlab
