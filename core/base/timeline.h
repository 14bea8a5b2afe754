#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

namespace dtlab {

/// Something that steps deterministically, so that a copy is a snapshot.
template <class T>
concept Steppable = std::copyable<T> && requires(T simulation) {
    { simulation.advance() } -> std::same_as<bool>;
    { simulation.steps() } -> std::convertible_to<std::int64_t>;
    { simulation.time() } -> std::convertible_to<double>;
};

/// Lets a simulation go backwards: it keeps a bounded set of snapshots, and simulates
/// forward again from the nearest.
template <Steppable T>
class Timeline {
public:
    explicit Timeline(T start, std::size_t mostSnapshots = 64)
        : snapshots_{start}, now_(std::move(start)), mostSnapshots_(std::max<std::size_t>(mostSnapshots, 2))
    {
    }

    const T& now() const { return now_; }

    bool advance()
    {
        if (!now_.advance())
            return false;
        remember();
        return true;
    }

    /// The same, where a copy has been advanced elsewhere.
    void advanceTo(T next)
    {
        now_ = std::move(next);
        remember();
    }

    /// Goes to the latest known state that is not after `time`. Advancing from there reaches `time`.
    void approach(double time)
    {
        if (now_.time() > time || now_.steps() < snapshotBefore(time).steps())
            rewind(time);
    }

    /// Likewise, but never stays where it is.
    void rewind(double time) { now_ = snapshotBefore(time); }

    /// For when the inputs from here on have changed.
    void forgetFuture()
    {
        std::erase_if(snapshots_, [this](const T& snapshot) { return snapshot.steps() > now_.steps(); });
    }

private:
    const T& snapshotBefore(double time) const
    {
        const auto later = std::ranges::upper_bound(snapshots_, time, {}, &T::time);
        return later == snapshots_.begin() ? *later : *(later - 1);
    }
    void remember()
    {
        if (now_.steps() != spacing_ * std::ssize(snapshots_))
            return;
        snapshots_.push_back(now_);
        if (snapshots_.size() <= mostSnapshots_)
            return;
        spacing_ *= 2;
        std::erase_if(snapshots_, [this](const T& snapshot) { return snapshot.steps() % spacing_ != 0; });
    }

    std::vector<T> snapshots_;
    T now_;
    std::size_t mostSnapshots_;
    std::int64_t spacing_ = 8;
};

} // namespace dtlab
