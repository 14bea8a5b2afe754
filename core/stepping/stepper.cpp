#include "core/stepping/stepper.h"

#include "core/integrators/adams_bashforth2.h"
#include "core/integrators/backward_euler.h"
#include "core/integrators/bdf2.h"
#include "core/integrators/explicit_runge_kutta.h"
#include "core/integrators/forward_euler.h"
#include "core/integrators/implicit_runge_kutta.h"
#include "core/integrators/runge_kutta4.h"
#include "core/integrators/semi_implicit_euler.h"
#include "core/integrators/velocity_verlet.h"
#include "core/integrators/verlet.h"
#include "core/integrators/yoshida4.h"
#include "core/stepping/dynamics.h"
#include "core/stepping/stepper_core.h"

#include <utility>

namespace dtlab {

namespace {

/// What the two kinds of core below share.
template <class Derived, class Vector>
class CoreOf : public Stepper::Core {
public:
    std::unique_ptr<Core> clone() const override
    {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
    std::int64_t evaluations() const override { return dynamics_.evaluations; }
    void record(std::vector<Sample>* samples) override { dynamics_.samples = samples; }

private:
    friend Derived;
    using Scalar = typename Vector::Scalar;

    CoreOf(const Method& method, const System& system) : formula_(method.formula), dynamics_(system) {}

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

    Formula formula_;
    Dynamics<Scalar> dynamics_;
};

/// The methods for y' = f(t, y).
template <class State>
class GeneralCore final : public CoreOf<GeneralCore<State>, State> {
public:
    GeneralCore(const Method& method, const System& system)
        : CoreOf<GeneralCore, State>(method, system),
          tableau_(std::make_shared<Tableau>(method.tableau)),
          explicit_(tableau_->isExplicit()),
          previous_(State::Zero(system.size()))
    {
        // A last stage of no weight only serves the error estimate.
        std::size_t stages = tableau_->b.size();
        while (stages > 1 && tableau_->b[stages - 1] == 0)
            --stages;
        slopes_.resize(stages, previous_);
    }

    bool estimateErrors() override
    {
        if (!explicit_ || tableau_->bLower.empty())
            return false;
        slopes_.resize(tableau_->b.size(), previous_);
        this->errorEstimate.resize(this->state.size());
        return true;
    }

    bool step(double t, double dt) override
    {
        const auto f = [this](double time, const State& y) { return this->dynamics_.rates(time, y); };
        const auto jacobian = [this](double time, const State& y) {
            return this->dynamics_.jacobian(time, y);
        };
        const State y = this->load(0, this->state.size());
        const double dtPrev = this->lastStep;

        switch (this->formula_) {
        case Formula::ForwardEuler: return accept(forwardEuler(f, t, y, dt), dt);
        case Formula::RungeKutta4: return accept(rungeKutta4(f, t, y, dt), dt);
        case Formula::BackwardEuler: return accept(backwardEuler(f, jacobian, t, y, dt), dt);
        case Formula::AdamsBashforth2: {
            // With no earlier slope, the first step borrows the one from its own end, as Heun's method does.
            const State slope = f(t, y);
            const State other = std::exchange(previous_, slope);
            return accept(dtPrev == 0 ? adamsBashforth2(y, slope, f(t + dt, y + dt * slope), dt, -dt)
                                      : adamsBashforth2(y, slope, other, dt, dtPrev),
                          dt);
        }
        case Formula::Bdf2: {
            // One first-order step costs dt^2, which is no more than the second order allows.
            const auto next = dtPrev == 0 ? backwardEuler(f, jacobian, t, y, dt)
                                          : bdf2(f, jacobian, t, y, previous_, dt, dtPrev);
            if (next)
                previous_ = y;
            return accept(next, dt);
        }
        default:
            if (!explicit_)
                return accept(implicitRungeKutta(*tableau_, f, jacobian, t, y, dt), dt);
            accept(explicitRungeKutta(*tableau_, f, t, y, dt, std::span(slopes_)), dt);
            if (!this->errorEstimate.empty())
                estimateError(along(y, dt, tableau_->bLower, std::span(slopes_)));
            return true;
        }
    }

private:
    bool accept(const State& next, double dt)
    {
        this->store(0, next);
        this->lastStep = dt;
        return true;
    }

    bool accept(const std::optional<State>& next, double dt) { return next && accept(*next, dt); }

    void estimateError(const State& lower)
    {
        for (Eigen::Index i = 0; i < lower.size(); ++i)
            this->errorEstimate[i] = this->state[i] - lower[i];
    }

    std::shared_ptr<const Tableau> tableau_;
    bool explicit_;
    State previous_; ///< A multistep method's last slope or last state.
    std::vector<State> slopes_;
};

/// The methods for x'' = a(t, x, v).
template <class Vector>
class MechanicalCore final : public CoreOf<MechanicalCore<Vector>, Vector> {
public:
    MechanicalCore(const Method& method, const System& system)
        : CoreOf<MechanicalCore, Vector>(method, system), a_(Vector::Zero(system.declaredCount)), xPrev_(a_)
    {
    }

    bool step(double t, double dt) override
    {
        const auto a = [this](double time, const Vector& x, const Vector& v) {
            return this->dynamics_.acceleration(time, x, v);
        };
        const std::size_t count = this->state.size() / 2;
        const Motion<Vector> now{this->load(0, count), this->load(count, count)};
        const double dtPrev = std::exchange(this->lastStep, dt);

        if (this->formula_ == Formula::SemiImplicitEuler) {
            const auto [x, v] = semiImplicitEuler(a, t, now, dt);
            return accept(x, v);
        }
        if (this->formula_ == Formula::Verlet) {
            const VerletState<Vector> next = verlet(
                a, t,
                dtPrev == 0 ? startVerlet(a, t, now, dt) : VerletState<Vector>{now.x, xPrev_, a_, dtPrev},
                dt);
            xPrev_ = next.xPrev;
            a_ = next.a;
            return accept(next.x, verletVelocity(next));
        }
        const AcceleratedMotion<Vector> from{now.x, now.v, dtPrev == 0 ? a(t, now.x, now.v) : a_};
        const auto next =
            this->formula_ == Formula::Yoshida4 ? yoshida4(a, t, from, dt) : velocityVerlet(a, t, from, dt);
        a_ = next.a;
        return accept(next.x, next.v);
    }

private:
    bool accept(const Vector& x, const Vector& v)
    {
        this->store(0, x);
        this->store(x.size(), v);
        return true;
    }

    Vector a_;
    Vector xPrev_;
};

template <class Scalar, int size, int mostSize = size>
using Column = Eigen::Matrix<Scalar, size, 1, Eigen::DontAlign, mostSize, 1>;

/// The commonest size is fixed at compile time, and small ones stay off the heap.
template <template <class> class Kind, int commonSize>
std::unique_ptr<Stepper::Core> makeCore(const Method& method, const System& system, Precision precision,
                                        int size)
{
    constexpr int smallSize = 12;
    if (precision == Precision::Single)
        return std::make_unique<Kind<Eigen::VectorXf>>(method, system);
    if (size == commonSize)
        return std::make_unique<Kind<Column<double, commonSize>>>(method, system);
    if (size <= smallSize)
        return std::make_unique<Kind<Column<double, Eigen::Dynamic, smallSize>>>(method, system);
    return std::make_unique<Kind<Eigen::VectorXd>>(method, system);
}

} // namespace

Stepper::Stepper(const Method& method, const System& system, Precision precision)
    : core_(method.formula == Formula::Rule ? makeRuleCore(method.rule, system, precision)
            : method.needsSecondOrder()
                ? makeCore<MechanicalCore, 1>(method, system, precision, system.declaredCount)
                : makeCore<GeneralCore, 2>(method, system, precision, system.size()))
{
    restart(system.start);
}

Stepper::Stepper(const Stepper& other) : core_(other.core_->clone()) {}
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

Stepper& Stepper::operator=(const Stepper& other)
{
    return *this = Stepper(other);
}

bool Stepper::step(double t, double dt)
{
    return core_->step(t, dt);
}

std::span<const double> Stepper::state() const
{
    return core_->state;
}

void Stepper::restart(std::span<const double> y)
{
    core_->state.assign(y.begin(), y.end());
    core_->lastStep = 0;
}

std::int64_t Stepper::evaluations() const
{
    return core_->evaluations();
}

bool Stepper::estimateErrors()
{
    return core_->estimateErrors();
}

std::span<const double> Stepper::errorEstimate() const
{
    return core_->errorEstimate;
}

void Stepper::record(std::vector<Sample>* samples)
{
    core_->record(samples);
}

} // namespace dtlab
