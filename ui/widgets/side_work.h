#pragma once

#include <functional>
#include <future>

namespace dtlab {

/// A few milliseconds of a widget's work, which a free core may do while the window's thread is busy with
/// other widgets. The work may use its owner's members, so the owner calls finish() before it touches those.
class SideWork {
public:
    SideWork() = default;
    SideWork(const SideWork&) = delete;
    SideWork& operator=(const SideWork&) = delete;
    ~SideWork() { finish(); }

    void start(std::function<void()> work);
    /// Waits for the work, or does it here if no other thread has begun it.
    void finish();

private:
    std::shared_future<void> work_;
};

} // namespace dtlab
