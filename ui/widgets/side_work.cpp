#include "ui/widgets/side_work.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

/// It leaves one core to the window's thread.
QThreadPool* makeSidePool()
{
    auto* pool = new QThreadPool(QCoreApplication::instance());
    pool->setMaxThreadCount(std::max(1, QThread::idealThreadCount() - 1));
    return pool;
}

} // namespace

void SideWork::start(std::function<void()> work)
{
    static QThreadPool* const pool = makeSidePool();
    finish();
    // Deferred work is done by whichever thread first waits for it.
    work_ = std::async(std::launch::deferred, std::move(work));
    pool->start([shared = work_] { shared.wait(); });
}

void SideWork::finish()
{
    if (work_.valid())
        std::exchange(work_, {}).wait();
}

} // namespace dtlab
