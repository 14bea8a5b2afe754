// Debian's Qt is not built for ThreadSanitizer, which therefore cannot see Qt hand work from one thread to
// another, and would take all that is handed over for a race. In the tsan preset, the linker's --wrap sends
// our calls of those functions here. Each tells the sanitizer the order that Qt promises, and no more:
// what a thread did before release(x) is seen by a thread after acquire(x).

#include <QDeadlineTimer>
#include <QSemaphore>
#include <QThread>
#include <QThreadPool>
#include <QtCore/qtsan_impl.h>

#include <functional>
#include <memory>
#include <utility>

// Declares Qt's own function as `name`, and begins the one that is called in its place. tests/CMakeLists.txt
// reads the symbols from these lines.
#define DTLAB_WRAP(symbol, Result, name, parameters)                                                         \
    Result name parameters asm("__real_" symbol);                                                            \
    Result name##Wrapped parameters asm("__wrap_" symbol);                                                   \
    Result name##Wrapped parameters

namespace dtlab {
namespace {

using Task = std::function<void()>;
using Slot = QtPrivate::QSlotObjectBase;

void release(void* token)
{
    QtTsan::futexRelease(token);
}

void acquire(void* token)
{
    QtTsan::futexAcquire(token);
}

/// A task comes after whatever started it, and before the end of a wait for its pool.
class PooledTask : public QRunnable {
public:
    PooledTask(QThreadPool* pool, Task task) : pool_(pool), task_(std::move(task)) {}

    void run() override
    {
        acquire(this);
        std::exchange(task_, nullptr)();
        release(pool_);
    }

private:
    QThreadPool* pool_;
    Task task_;
};

/// A queued call comes after whatever queued it, and before the end of a wait for it or for its thread.
class QueuedCall : public Slot {
public:
    QueuedCall(Slot* slot, void* done) : Slot(act), slot_(slot), done_(done) {}

private:
    static void act(int operation, Slot* self, QObject* receiver, void** arguments, bool* /*equal*/)
    {
        acquire(self);
        auto* call = static_cast<QueuedCall*>(self);
        if (operation == Call) {
            call->slot_->call(receiver, arguments);
            if (call->done_)
                release(call->done_);
            release(self); // Either thread may be the last to let go of it, and so destroy it.
        } else if (operation == Destroy) {
            call->slot_->destroyIfLastRef();
            delete call;
        }
        release(QThread::currentThread());
    }

    Slot* slot_;
    void* done_;
};

} // namespace

// NOLINTBEGIN(performance-unnecessary-value-param, clang-analyzer-cplusplus.NewDeleteLeaks): Qt's signatures,
// and Qt takes ownership.

DTLAB_WRAP("_ZN11QThreadPool5startESt8functionIFvvEEi", void, start,
           (QThreadPool * pool, Task task, int priority))
{
    auto* pooled = new PooledTask(pool, std::move(task));
    release(pooled);
    pool->start(pooled, priority);
}

DTLAB_WRAP("_ZN11QThreadPool8tryStartESt8functionIFvvEE", bool, tryStart, (QThreadPool * pool, Task task))
{
    auto* pooled = new PooledTask(pool, std::move(task));
    release(pooled);
    const bool started = pool->tryStart(pooled);
    if (!started)
        delete pooled;
    return started;
}

DTLAB_WRAP("_ZN11QThreadPool11waitForDoneEi", bool, waitForDone, (QThreadPool * pool, int milliseconds))
{
    const bool done = waitForDone(pool, milliseconds);
    if (done)
        acquire(pool);
    return done;
}

DTLAB_WRAP("_ZN7QThread4waitE14QDeadlineTimer", bool, waitForThread,
           (QThread * thread, QDeadlineTimer deadline))
{
    const bool done = waitForThread(thread, deadline);
    if (done)
        acquire(thread);
    return done;
}

DTLAB_WRAP("_ZN10QSemaphore7releaseEi", void, releaseSemaphore, (QSemaphore * semaphore, int count))
{
    release(semaphore);
    releaseSemaphore(semaphore, count);
}

DTLAB_WRAP("_ZN10QSemaphore7acquireEi", void, acquireSemaphore, (QSemaphore * semaphore, int count))
{
    acquireSemaphore(semaphore, count);
    acquire(semaphore);
}

DTLAB_WRAP(
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv", bool,
    invoke, (QObject * receiver, Slot* slot, Qt::ConnectionType type, void* result))
{
    char done = 0;
    const bool blocks = type == Qt::BlockingQueuedConnection;
    auto* call = new QueuedCall(slot, blocks ? &done : nullptr);
    release(call);
    const bool invoked = invoke(receiver, call, type, result);
    if (blocks)
        acquire(&done);
    return invoked;
}

// NOLINTEND(performance-unnecessary-value-param, clang-analyzer-cplusplus.NewDeleteLeaks)

} // namespace dtlab
