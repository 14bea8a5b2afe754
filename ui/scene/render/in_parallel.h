#pragma once

#include <QSemaphore>
#include <QThread>
#include <QThreadPool>

#include <algorithm>
#include <atomic>
#include <memory>

namespace dtlab {

/// Calls `work(part)` for each part, on this thread and on whichever others are free, and waits for them all.
template <class Work>
void inParallel(int parts, const Work& work)
{
    // On a busy machine a helper may not run until all is done. It is not waited for, so it shares this.
    struct Shared {
        std::atomic<int> next = 0;
        QSemaphore done;
    };
    const auto shared = std::make_shared<Shared>();
    const auto takeParts = [shared, parts, &work] {
        for (int part = shared->next++; part < parts; part = shared->next++) {
            work(part);
            shared->done.release();
        }
    };
    for (int threads = 1; threads < std::min(parts, QThread::idealThreadCount()); ++threads)
        if (!QThreadPool::globalInstance()->tryStart(takeParts))
            break;
    takeParts();
    shared->done.acquire(parts);
}

} // namespace dtlab
