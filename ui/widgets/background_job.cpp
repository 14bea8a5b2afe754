#include "ui/widgets/background_job.h"

#include <utility>

namespace dtlab {
namespace {

constexpr int patienceMs = 120;

} // namespace

BackgroundJob::BackgroundJob()
{
    pool_.setMaxThreadCount(1);
    reporter_.setInterval(patienceMs);
    connect(&reporter_, &QTimer::timeout, this, [this] {
        // Quick work is left to finish, so that a slider in motion shows a stream of results.
        if (waiting_)
            cancelled_ = true;
        else if (clock_.elapsed() > 2LL * patienceMs)
            emit progressed(share_);
    });
}

BackgroundJob::~BackgroundJob()
{
    cancel();
    pool_.waitForDone();
}

void BackgroundJob::start(Work work)
{
    waiting_ = std::move(work);
    if (!running_)
        startWaiting();
}

void BackgroundJob::cancel()
{
    waiting_ = nullptr;
    cancelled_ = true;
}

void BackgroundJob::startWaiting()
{
    running_ = true;
    cancelled_ = false;
    share_ = 0;
    clock_.start();
    reporter_.start();
    pool_.start([this, work = std::exchange(waiting_, nullptr)] {
        const std::function<void()> deliver = work([this](double share) {
            share_ = share;
            return !cancelled_;
        });
        QMetaObject::invokeMethod(this, [this, deliver] {
            reporter_.stop();
            if (!cancelled_ && deliver)
                deliver();
            running_ = false;
            if (waiting_)
                startWaiting();
            else
                emit idle();
        });
    });
}

} // namespace dtlab
