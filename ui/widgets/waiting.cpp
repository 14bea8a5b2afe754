#include "ui/widgets/waiting.h"

#include "ui/text/language.h"

#include <QCoreApplication>
#include <QProgressDialog>

#include <future>

namespace dtlab {

Result<void> whileWaiting(QWidget* parent, const std::function<Result<void>(const Progress&)>& work)
{
    constexpr int positions = 1000;
    QProgressDialog dialog(say("Computing"), say("Stop"), 0, positions, parent);
    dialog.setWindowTitle("dtlab");
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    // Shown at the first word of progress, so that nothing else can be clicked while events are let through.
    const Result<void> done = work([&](double share) {
        if (!dialog.wasCanceled()) {
            dialog.show();
            dialog.setValue(qRound(share * positions));
        }
        // Once the bar has gone, nothing would keep a click from the window, whose work is still winding
        // down.
        QCoreApplication::processEvents(dialog.wasCanceled() ? QEventLoop::ExcludeUserInputEvents
                                                             : QEventLoop::AllEvents);
        return !dialog.wasCanceled();
    });
    return dialog.wasCanceled() ? Result<void>() : done;
}

void meanwhile(const Progress& progress, double share, const std::function<void()>& call)
{
    if (!progress) {
        call();
        return;
    }
    std::future<void> done = std::async(std::launch::async, call);
    while (done.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready)
        progress(share);
    done.get();
}

} // namespace dtlab
