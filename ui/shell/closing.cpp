#include "ui/shell/closing.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QTimer>

namespace dtlab {

QString nameOfWork(const QString& path, bool isScene)
{
    if (!path.isEmpty())
        return QFileInfo(path).fileName();
    return isScene ? say("Untitled scene") : say("Untitled experiment");
}

void askBeforeClosing(QWidget* window, AnyDocument& document, bool isScene, const FileAction& save)
{
    const QString name = nameOfWork(document.path(), isScene);
    auto* box = new QMessageBox(QMessageBox::Question, "dtlab", say("Save the changes to %1?").arg(name),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QMessageBox::finished, window, [window, &document, save](int answer) {
        const auto closeSoon = [window] { QTimer::singleShot(0, window, &QWidget::close); };
        const auto saveAndClose = [save, closeSoon](const QString& path) {
            return save(path).map(closeSoon);
        };
        if (answer == QMessageBox::Discard) {
            document.discardChanges();
            closeSoon();
        } else if (answer != QMessageBox::Save) {
            return;
        } else if (document.path().isEmpty()) {
            askToSave(window, "experiment.toml", say("Experiment"), saveAndClose);
        } else if (const Result<void> saved = saveAndClose(document.path()); !saved) {
            showProblem(window, saved.error());
        }
    });
    box->open();
}

} // namespace dtlab
