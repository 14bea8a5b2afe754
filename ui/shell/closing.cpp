#include "ui/shell/closing.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QTimer>

namespace dtlab {

QString nameOfWork(const QString& path, WorkKind kind)
{
    if (!path.isEmpty())
        return QFileInfo(path).fileName();
    return kind == WorkKind::Slides  ? say("Untitled talk")
           : kind == WorkKind::Scene ? say("Untitled scene")
                                     : say("Untitled experiment");
}

void askToSaveWork(QWidget* window, const QString& path, WorkKind kind, const FileAction& save)
{
    const bool isTalk = kind == WorkKind::Slides;
    askToSave(window,
              !path.isEmpty() ? path
              : isTalk        ? "talk.toml"
                              : "experiment.toml",
              isTalk ? say("Talks") : say("Experiment"), save);
}

void askBeforeClosing(QWidget* window, AnyDocument& document, WorkKind kind, const FileAction& save)
{
    const QString name = nameOfWork(document.path(), kind);
    auto* box = new QMessageBox(QMessageBox::Question, "dtlab", say("Save the changes to %1?").arg(name),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QMessageBox::finished, window, [window, &document, kind, save](int answer) {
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
            askToSaveWork(window, {}, kind, saveAndClose);
        } else if (const Result<void> saved = saveAndClose(document.path()); !saved) {
            showProblem(window, saved.error());
        }
    });
    box->open();
}

} // namespace dtlab
