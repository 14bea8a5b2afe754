#include "ui/widgets/waiting.h"

#include "ui/text/language.h"

#include <QCoreApplication>
#include <QProgressDialog>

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
        if (dialog.wasCanceled())
            return false;
        dialog.show();
        dialog.setValue(qRound(share * positions));
        QCoreApplication::processEvents();
        return !dialog.wasCanceled();
    });
    return dialog.wasCanceled() ? Result<void>() : done;
}

} // namespace dtlab
