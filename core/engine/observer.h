#pragma once

#include "core/base/stop.h"
#include "core/engine/world.h"

#include <ranges>
#include <variant>

// A step can be watched from inside, as the microscope does. The engine only says where it is; an observer
// changes nothing, so a watched step gives the same bits as any other.

namespace dtlab {

struct Stage;

/// One time round a loop of the engine, counted from 0.
struct Repeat {
    enum class Of { Substep, FineStep, Iteration };

    Of of = Of::Iteration;
    int index = 0;
};

/// A stage that is about to run for dt.
struct StageCall {
    const Stage* stage = nullptr;
    double dt = 0;
};

/// Something that the engine begins: a stage, a repeat, or one constraint's turn in a solver.
using Visit = std::variant<StageCall, Repeat, const Manifold*, const Joint*, const ParticleContact*,
                           const Link*, const Tether*, const TautLink*, const ElementConstraint*>;

class StepObserver {
public:
    virtual ~StepObserver() = default;

    /// Visits nest like brackets: each enter() is followed in time by its leave().
    virtual void enter(const Visit& visit) = 0;
    virtual void leave() = 0;
};

/// The same items as a range has, for a for-loop. An observer, if there is one, is told of each.
template <std::ranges::view Items, class ToVisit>
class Observed {
public:
    Observed(StepObserver* observer, Items items, ToVisit toVisit)
        : observer_(observer), items_(std::move(items)), toVisit_(toVisit)
    {
    }
    Observed(const Observed&) = delete;
    Observed& operator=(const Observed&) = delete;
    ~Observed() { leaveItem(); }

    struct Iterator {
        Observed& range;
        std::ranges::iterator_t<Items> at;

        decltype(auto) operator*() const
        {
            if (range.observer_) [[unlikely]] {
                range.leaveItem();
                range.observer_->enter(range.toVisit_(*at));
                range.isInItem_ = true;
            }
            return *at;
        }
        void operator++() { ++at; }
        bool operator==(const std::ranges::sentinel_t<Items>& end) const { return at == end; }
    };

    Iterator begin() { return {*this, items_.begin()}; }
    auto end() { return items_.end(); }

private:
    void leaveItem()
    {
        if (isInItem_)
            observer_->leave();
    }

    StepObserver* observer_;
    Items items_;
    ToVisit toVisit_;
    bool isInItem_ = false;
};

/// for (Manifold& manifold : inTurn(world.manifolds, observer))
auto inTurn(std::ranges::viewable_range auto&& constraints, StepObserver* observer)
{
    return Observed(observer, std::views::all(std::forward<decltype(constraints)>(constraints)),
                    [](const auto& constraint) -> Visit { return &constraint; });
}

/// The numbers from 0 to count - 1. They end early once nobody wants the step's result: see StopSignal.
inline auto repeats(Repeat::Of of, int count, StepObserver* observer)
{
    const auto isWanted = [](int) { return !StopSignal::isRaised(); };
    return Observed(observer, std::views::iota(0, count) | std::views::take_while(isWanted),
                    [of](int index) -> Visit { return Repeat{of, index}; });
}

inline auto iterations(int count, StepObserver* observer)
{
    return repeats(Repeat::Of::Iteration, count, observer);
}

} // namespace dtlab
