#include "ui/shell/closing.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QTimer>

namespace dtlab {

void askBeforeClosing(QWidget* window, const UnsavedWork& work)
{
    const QString name = work.path.isEmpty() ? say("Untitled scene") : QFileInfo(work.path).fileName();
    auto* box = new QMessageBox(QMessageBox::Question, "dtlab", say("Save the changes to %1?").arg(name),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QMessageBox::finished, window, [window, work](int answer) {
        const auto closeSoon = [window] { QTimer::singleShot(0, window, &QWidget::close); };
        const auto saveAndClose = [save = work.save, closeSoon](const QString& path) {
            return save(path).map(closeSoon);
        };
        if (answer == QMessageBox::Discard) {
            work.discard();
            closeSoon();
        } else if (answer != QMessageBox::Save) {
            work.cancel();
        } else if (work.path.isEmpty()) {
            askToSave(window, "experiment.toml", say("Experiment"), saveAndClose);
        } else if (const Result<void> saved = saveAndClose(work.path); !saved) {
            showProblem(window, saved.error());
        }
    });
    box->open();
}

} // namespace dtlab
