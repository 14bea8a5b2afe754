#pragma once

#include "core/base/stop.h"

#include <QThreadPool>

#include <chrono>
#include <future>
#include <memory>

namespace dtlab {

/// Apart from Qt's global pool, for which painting waits: an errand may take seconds.
QThreadPool& errandPool();

/// A value that is worked out on another thread, for an owner who looks in now and then. The work must own
/// all that it uses, because an errand that is dropped is told to stop (see StopSignal) and is not waited
/// for.
template <class Value>
class Errand {
public:
    template <std::invocable Work>
    explicit Errand(Work work)
    {
        auto task = std::make_shared<std::packaged_task<Value()>>(std::move(work));
        value_ = task->get_future();
        errandPool().start([task, isDropped = isDropped_] {
            const StopSignal stop(*isDropped);
            if (!*isDropped)
                (*task)();
        });
    }
    Errand(Errand&&) noexcept = default;
    Errand& operator=(Errand&&) = delete;
    ~Errand()
    {
        if (isDropped_)
            *isDropped_ = true;
    }

    bool isDoneBy(std::chrono::steady_clock::time_point deadline) const
    {
        return value_.wait_until(deadline) == std::future_status::ready;
    }
    /// Only once. It waits, unless the work is done.
    Value take() { return value_.get(); }

private:
    std::shared_ptr<std::atomic<bool>> isDropped_ = std::make_shared<std::atomic<bool>>(false);
    std::future<Value> value_;
};

} // namespace dtlab
