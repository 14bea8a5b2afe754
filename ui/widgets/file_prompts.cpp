#include "ui/widgets/file_prompts.h"

#include "ui/widgets/parts.h"

#include <QFileDialog>

namespace dtlab {
namespace {

void prompt(QFileDialog* dialog, FileAction action)
{
    QWidget* parent = dialog->parentWidget();
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [parent, action = std::move(action)](const QString& path) {
                         if (const Result<void> done = action(path); !done)
                             showProblem(parent, done.error());
                     });
    dialog->open();
}

QFileDialog* makeSaveDialog(QWidget* parent, const QString& suggestion, const QString& kind)
{
    const QString suffix = QFileInfo(suggestion).suffix();
    auto* dialog =
        new QFileDialog(parent, {}, {}, QString("%1 (*%2)").arg(kind, suffix.isEmpty() ? "" : '.' + suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggestion);
    return dialog;
}

} // namespace

void askToSave(QWidget* parent, const QString& suggestion, const QString& kind, FileAction save)
{
    prompt(makeSaveDialog(parent, suggestion, kind), std::move(save));
}

void askToAppend(QWidget* parent, const QString& suggestion, const QString& kind, FileAction append)
{
    QFileDialog* dialog = makeSaveDialog(parent, suggestion, kind);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    prompt(dialog, std::move(append));
}

void askToOpen(QWidget* parent, const QString& filter, FileAction open)
{
    auto* dialog = new QFileDialog(parent, {}, {}, filter);
    dialog->setFileMode(QFileDialog::ExistingFile);
    prompt(dialog, std::move(open));
}

} // namespace dtlab
