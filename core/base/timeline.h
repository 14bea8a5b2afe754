#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <vector>

namespace dtlab {

/// Something that steps deterministically, so that a copy is a snapshot.
template <class T>
concept Steppable = std::copyable<T> && requires(T simulation) {
    { simulation.advance() } -> std::same_as<bool>;
    { simulation.steps() } -> std::convertible_to<std::int64_t>;
    { simulation.time() } -> std::convertible_to<double>;
};

/// Lets a simulation go backwards: it keeps a bounded set of snapshots, and simulates forward again from the
/// nearest. A state can be a hundred megabytes, so states are shared, and copied only before one is changed.
template <Steppable T>
class Timeline {
public:
    explicit Timeline(T start, std::size_t mostSnapshots = 64)
        : now_(std::make_shared<T>(std::move(start))),
          snapshots_{now_},
          mostSnapshots_(std::max<std::size_t>(mostSnapshots, 2))
    {
    }

    /// The reference lasts until the timeline next moves.
    const T& now() const { return *now_; }

    /// The same, for another thread: it lasts, and does not change, however the timeline moves.
    std::shared_ptr<const T> share()
    {
        isShared_ = true;
        return now_;
    }

    /// The latest that is not after `time`, or else the first.
    std::shared_ptr<const T> snapshotBefore(double time) const { return snapshots_[indexBefore(time)]; }

    bool advance()
    {
        if (isShared_)
            returnTo(*now_);
        if (!now_->advance())
            return false;
        remember();
        return true;
    }

    /// The same, where a copy has been advanced elsewhere.
    void advanceTo(T next)
    {
        returnTo(std::move(next));
        remember();
    }

    /// Goes to a state that has been simulated elsewhere, from a snapshot.
    void returnTo(T state)
    {
        now_ = std::make_shared<T>(std::move(state));
        isShared_ = false;
    }

    /// Goes to the latest known state that is not after `time`. Advancing from there reaches `time`.
    void approach(double time)
    {
        const std::shared_ptr<T>& snapshot = snapshots_[indexBefore(time)];
        if (now_->time() > time || now_->steps() < snapshot->steps()) {
            now_ = snapshot;
            isShared_ = true;
        }
    }

    /// For when the inputs from here on have changed.
    void forgetFuture()
    {
        std::erase_if(snapshots_, [this](const auto& snapshot) { return snapshot->steps() > now_->steps(); });
    }

private:
    std::ptrdiff_t indexBefore(double time) const
    {
        const auto later = std::ranges::upper_bound(snapshots_, time, {}, &T::time);
        return std::max<std::ptrdiff_t>(later - snapshots_.begin() - 1, 0);
    }

    void remember()
    {
        if (now_->steps() != spacing_ * std::ssize(snapshots_))
            return;
        snapshots_.push_back(now_);
        isShared_ = true;
        if (snapshots_.size() <= mostSnapshots_)
            return;
        spacing_ *= 2;
        std::erase_if(snapshots_, [this](const auto& snapshot) { return snapshot->steps() % spacing_ != 0; });
    }

    std::shared_ptr<T> now_;
    bool isShared_ = true;
    std::vector<std::shared_ptr<T>> snapshots_;
    std::size_t mostSnapshots_;
    std::int64_t spacing_ = 8;
};

} // namespace dtlab
