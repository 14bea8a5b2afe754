#include "ui/shell/outside_files.h"

#include "ui/widgets/parts.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileOpenEvent>
#include <QMimeData>

namespace dtlab {
namespace {

class FileReceiver : public QObject {
public:
    FileReceiver(QWidget& window, FileAction open) : QObject(&window), window_(window), open_(std::move(open))
    {
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const auto dragged = [event] { return static_cast<QDropEvent*>(event)->mimeData()->urls().value(0); };
        if (event->type() == QEvent::FileOpen)
            open(static_cast<QFileOpenEvent*>(event)->file());
        else if (watched == &window_ && event->type() == QEvent::DragEnter)
            event->setAccepted(dragged().isLocalFile());
        else if (watched == &window_ && event->type() == QEvent::Drop)
            open(dragged().toLocalFile());
        else
            return false;
        return true;
    }

private:
    void open(const QString& path)
    {
        if (const Result<void> opened = open_(path); !opened)
            showProblem(&window_, opened.error());
    }

    QWidget& window_;
    FileAction open_;
};

} // namespace

void acceptFilesFromOutside(QWidget& window, FileAction open)
{
    window.setAcceptDrops(true);
    QApplication::instance()->installEventFilter(new FileReceiver(window, std::move(open)));
}

} // namespace dtlab
