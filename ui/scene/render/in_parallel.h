#pragma once

#include <QSemaphore>
#include <QThread>
#include <QThreadPool>

#include <algorithm>
#include <atomic>

namespace dtlab {

/// Calls `work(part)` for each part, on this thread and on whichever others are free, and waits for them all.
template <class Work>
void inParallel(int parts, const Work& work)
{
    std::atomic<int> next = 0;
    const auto takeParts = [&] {
        for (int part = next++; part < parts; part = next++)
            work(part);
    };
    QSemaphore finished;
    int helpers = 0;
    while (helpers + 1 < std::min(parts, QThread::idealThreadCount()) &&
           QThreadPool::globalInstance()->tryStart([&] {
               takeParts();
               finished.release();
           }))
        ++helpers;
    takeParts();
    finished.acquire(helpers);
}

} // namespace dtlab
