#pragma once

#include "core/integrators/concepts.h"
#include "core/stepping/dynamics.h"
#include "core/stepping/stepper_core.h"

#include <optional>

// The glue between a Stepper, whose state is a list of doubles, and an integrator, which takes Eigen vectors.

namespace dtlab {

template <class Derived, class Vector>
class CoreOf : public StepperCore {
public:
    std::unique_ptr<StepperCore> clone() const override
    {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
    std::int64_t evaluations() const override { return dynamics_.evaluations; }
    void record(std::vector<Sample>* samples) override { dynamics_.samples = samples; }

private:
    friend Derived;
    using Scalar = typename Vector::Scalar;

    explicit CoreOf(const System& system) : dynamics_(system) {}

    Vector load(std::size_t first, std::size_t count) const
    {
        Vector part;
        part.resize(static_cast<Eigen::Index>(count));
        for (Eigen::Index i = 0; i < part.size(); ++i)
            part[i] = static_cast<Scalar>(state[first + i]);
        return part;
    }

    void store(std::size_t first, const Vector& part)
    {
        for (Eigen::Index i = 0; i < part.size(); ++i)
            state[first + i] = part[i];
    }

    bool accept(const Vector& next, double dt)
    {
        store(0, next);
        lastStep = dt;
        return true;
    }

    /// An implicit method finds nothing where Newton's method fails.
    bool accept(const std::optional<Vector>& next, double dt) { return next && accept(*next, dt); }

    Dynamics<Scalar> dynamics_;
};

template <class State>
struct SlopeOf {
    Dynamics<typename State::Scalar>& dynamics;
    State operator()(double t, const State& y) const { return dynamics.rates(t, y); }
};

template <class State>
struct JacobianOf {
    Dynamics<typename State::Scalar>& dynamics;
    Eigen::MatrixXd operator()(double t, const State& y) const { return dynamics.jacobian(t, y); }
};

template <class Vector>
struct AccelerationOf {
    Dynamics<typename Vector::Scalar>& dynamics;
    Vector operator()(double t, const Vector& x, const Vector& v) const
    {
        return dynamics.acceleration(t, x, v);
    }
};

/// All that a step of y' = f(t, y) may use.
template <class State>
struct FirstOrderCall {
    SlopeOf<State> f;
    JacobianOf<State> jacobian;
    double t;
    State y;
    double dt;
    double dtPrev; ///< 0 in the first step.
    State& kept;   ///< For a multistep method to leave something for its next step.
};

/// All that a step of x'' = a(t, x, v) may use.
template <class Vector>
struct SecondOrderCall {
    AccelerationOf<Vector> a;
    double t;
    Motion<Vector> now;
    double dt;
    double dtPrev; ///< 0 in the first step.
    Vector& xKept; ///< A position and an acceleration that it may leave for its next step.
    Vector& aKept;
};

template <class State, class Step>
class FirstOrderCore final : public CoreOf<FirstOrderCore<State, Step>, State> {
public:
    explicit FirstOrderCore(const System& system)
        : CoreOf<FirstOrderCore, State>(system), kept_(State::Zero(system.size()))
    {
    }

    bool step(double t, double dt) override
    {
        const FirstOrderCall<State> call{{this->dynamics_},
                                         {this->dynamics_},
                                         t,
                                         this->load(0, this->state.size()),
                                         dt,
                                         this->lastStep,
                                         kept_};
        return this->accept(Step()(call), dt);
    }

private:
    State kept_;
};

template <class Vector, class Step>
class SecondOrderCore final : public CoreOf<SecondOrderCore<Vector, Step>, Vector> {
public:
    explicit SecondOrderCore(const System& system)
        : CoreOf<SecondOrderCore, Vector>(system), xKept_(Vector::Zero(system.declaredCount)), aKept_(xKept_)
    {
    }

    bool step(double t, double dt) override
    {
        const std::size_t count = this->state.size() / 2;
        const SecondOrderCall<Vector> call{{this->dynamics_},
                                           t,
                                           {this->load(0, count), this->load(count, count)},
                                           dt,
                                           this->lastStep,
                                           xKept_,
                                           aKept_};
        const Motion<Vector> next = Step()(call);
        this->store(count, next.v);
        return this->accept(next.x, dt);
    }

private:
    Vector xKept_;
    Vector aKept_;
};

template <class Scalar, int size, int mostSize = size>
using Column = Eigen::Matrix<Scalar, size, 1, Eigen::DontAlign, mostSize, 1>;

/// Chooses the type of vector: the commonest size is fixed at compile time, and small ones stay off the heap.
template <template <class, class> class Core, class Step, int commonSize, class... Arguments>
std::unique_ptr<StepperCore> makeSizedCore(int size, Precision precision, const Arguments&... arguments)
{
    constexpr int smallSize = 12;
    if (precision == Precision::Single)
        return std::make_unique<Core<Eigen::VectorXf, Step>>(arguments...);
    if (size == commonSize)
        return std::make_unique<Core<Column<double, commonSize>, Step>>(arguments...);
    if (size <= smallSize)
        return std::make_unique<Core<Column<double, Eigen::Dynamic, smallSize>, Step>>(arguments...);
    return std::make_unique<Core<Eigen::VectorXd, Step>>(arguments...);
}

} // namespace dtlab
