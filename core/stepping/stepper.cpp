#include "core/stepping/stepper.h"

#include "core/integrators/explicit_runge_kutta.h"
#include "core/integrators/implicit_runge_kutta.h"
#include "core/stepping/formula_cores.h"

namespace dtlab {

namespace {

/// Steps by a Butcher tableau. It has a second parameter only so that makeSizedCore can make it.
template <class State, class /*Step*/>
class TableauCore final : public CoreOf<TableauCore<State, void>, State> {
public:
    TableauCore(const Tableau& tableau, const System& system)
        : CoreOf<TableauCore, State>(system),
          tableau_(std::make_shared<Tableau>(tableau)),
          explicit_(tableau.isExplicit())
    {
        // A last stage of no weight only serves the error estimate.
        std::size_t stages = tableau.b.size();
        while (stages > 1 && tableau.b[stages - 1] == 0)
            --stages;
        slopes_.resize(stages, State::Zero(system.size()));
    }

    bool estimateErrors() override
    {
        if (!explicit_ || tableau_->bLower.empty())
            return false;
        slopes_.resize(tableau_->b.size(), State::Zero(std::ssize(this->state)));
        this->errorEstimate.resize(this->state.size());
        return true;
    }

    bool step(double t, double dt) override
    {
        const SlopeOf<State> f{this->dynamics_};
        const State y = this->load(0, this->state.size());
        if (!explicit_)
            return this->accept(
                implicitRungeKutta(*tableau_, f, JacobianOf<State>{this->dynamics_}, t, y, dt), dt);
        this->accept(explicitRungeKutta(*tableau_, f, t, y, dt, std::span(slopes_)), dt);
        if (!this->errorEstimate.empty()) {
            const State lower = along(y, dt, tableau_->bLower, std::span(slopes_));
            for (Eigen::Index i = 0; i < lower.size(); ++i)
                this->errorEstimate[i] = this->state[i] - lower[i];
        }
        return true;
    }

private:
    std::shared_ptr<const Tableau> tableau_;
    bool explicit_;
    std::vector<State> slopes_;
};

std::unique_ptr<StepperCore> makeCore(const Method& method, const System& system, Precision precision)
{
    // Beyond this, factorising dense matrices in every round of Newton's method takes most of the time.
    constexpr int mostDenseVariables = 32;
    if (system.size() > mostDenseVariables && method.isImplicit() && !method.isMultistep())
        return makeSparseCore(method.formula ? method.formula->tableau : method.tableau, system, precision);
    if (method.formula)
        return method.formula->makeCore(system, precision);
    if (method.isRule)
        return makeRuleCore(method.rule, system, precision);
    return makeSizedCore<TableauCore, void, 2>(system.size(), precision, method.tableau, system);
}

} // namespace

Stepper::Stepper(const Method& method, const System& system, Precision precision)
    : core_(makeCore(method, system, precision))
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

bool Stepper::solveOnlyTo(Tolerance tolerance)
{
    return core_->solveOnlyTo(tolerance);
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
