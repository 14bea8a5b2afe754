#include "ui/widgets/file_prompts.h"

#include "ui/text/language.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/parts.h"

#include <QFileDialog>
#include <QPointer>

namespace dtlab {
namespace {

/// `notice` names the file as %1, and is shown once that has been written.
void prompt(QFileDialog* dialog, FileAction action, const QString& notice = {})
{
    QWidget* parent = dialog->parentWidget();
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const auto act = [parent, action = std::move(action), notice](const QString& path) {
        QWidget* const window = parent->window();
        const QPointer<QWidget> mainWindow =
            window->parentWidget() ? window->parentWidget()->window() : window;
        if (const Result<void> done = action(path); !done)
            showProblem(parent, done.error());
        else if (!notice.isEmpty() && mainWindow && QFileInfo::exists(path))
            showNotice(mainWindow, notice.arg(QDir::toNativeSeparators(path)));
    };
    // Once the dialog has gone, since the work may take a while.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, act, Qt::QueuedConnection);
    dialog->open();
}

} // namespace

void askToSave(QWidget* parent, const QString& suggestion, const QString& kind, FileAction save)
{
    const QString suffix = QFileInfo(suggestion).suffix();
    auto* dialog =
        new QFileDialog(parent, {}, {}, QString("%1 (*%2)").arg(kind, suffix.isEmpty() ? "" : '.' + suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggestion);
    prompt(dialog, std::move(save), say("Saved as %1"));
}

void askToOpen(QWidget* parent, const QString& filter, FileAction open)
{
    auto* dialog = new QFileDialog(parent, {}, {}, filter);
    dialog->setFileMode(QFileDialog::ExistingFile);
    prompt(dialog, std::move(open));
}

} // namespace dtlab
