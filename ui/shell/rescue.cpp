#include "ui/shell/rescue.h"

#include "core/experiment/experiment_file.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"
#include "ui/shell/closing.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QUuid>

namespace dtlab {
namespace {

constexpr std::string_view fileComment = "# file = ";

/// Null while a living window holds it.
std::unique_ptr<QLockFile> lockOn(const QString& folder)
{
    auto lock = std::make_unique<QLockFile>(folder + ".lock");
    lock->setStaleLockTime(0); // However old it is, it is stale only once its process has gone.
    // Qt cannot ask whether a process lives on another machine that shares this home. But a living one holds
    // the system's lock on the file too, and then it is not removed.
    return lock->tryLock(0) || (lock->removeStaleLockFile() && lock->tryLock(0)) ? std::move(lock) : nullptr;
}

QString copyIn(const QString& folder, std::size_t index)
{
    return folder + QString("/%1.toml").arg(index + 1, 3, 10, QChar('0'));
}

QFileInfoList copiesIn(const QString& folder)
{
    return QDir(folder).entryInfoList({"*.toml"}, QDir::Files, QDir::Name);
}

struct Copy {
    Rescue::Content content;
    QString path; ///< Of the file that it belongs in.
};

Result<Copy> readCopy(const QString& path)
{
    return readTextFile(path).and_then([&](const std::string& text) {
        const Node about = text.starts_with(fileComment)
                               ? parseToml(text.substr(2, text.find('\n') - 2), {}).value_or(Node{})
                               : Node{};
        const QString file = about.items.empty() ? QString() : QString::fromStdString(about.items[0].text);
        const auto copyOf = [&](const auto& content) { return Copy{content, file}; };
        if (isTalk(parseToml(text, {}).value_or(Node{})))
            return parseTalkFile(text.substr(about.items.empty() ? 0 : text.find('\n') + 1), file)
                .map(copyOf);
        return readExperiment(text, path.toStdString()).map(copyOf);
    });
}

WorkKind kindOfWork(const Rescue::Content& content)
{
    const auto* experiment = std::get_if<Experiment>(&content);
    return !experiment ? WorkKind::Slides : experiment->isScene() ? WorkKind::Scene : WorkKind::Equations;
}

QString listOfCopies(const QFileInfoList& copies)
{
    QStringList lines;
    for (const QFileInfo& copy : copies) {
        const Copy work = readCopy(copy.filePath()).value_or(Copy{});
        lines.append("• " + say("%1: %2").arg(copy.lastModified().toString("yyyy-MM-dd HH:mm"),
                                              nameOfWork(work.path, kindOfWork(work.content))));
    }
    return lines.join('\n');
}

} // namespace

Rescue::Rescue(const QString& profile, std::function<std::vector<Work>()> workAtRisk,
               std::function<void(const Message&)> complain)
    : home_(profile + "/unsaved"),
      folder_(home_ + '/' + QUuid::createUuid().toString(QUuid::Id128)),
      workAtRisk_(std::move(workAtRisk))
{
    delay_.setSingleShot(true);
    delay_.setInterval(700);
    QObject::connect(&delay_, &QTimer::timeout, &delay_, [this, complain = std::move(complain)] {
        const Result<bool> kept = keep();
        if (!std::exchange(isFailing_, !kept) && !kept)
            complain(phrase("No safety copy of your unsaved work can be kept in %1, so save it soon. %2")
                         .arg(QDir::toNativeSeparators(home_).toStdString())
                         .arg(kept.error()));
    });
}

Rescue::~Rescue()
{
    QDir(folder_).removeRecursively();
}

void Rescue::keepSoon()
{
    if (!delay_.isActive())
        delay_.start();
}

Result<bool> Rescue::keep()
{
    const std::vector<Work> all = workAtRisk_();
    if (all.empty() && !lock_)
        return true;
    // The lock comes before the folder, or another window could take this one for dead.
    if (!lock_ && makeFolder(home_))
        lock_ = lockOn(folder_);
    if (!lock_ || !makeFolder(folder_))
        return failure(phrase("The folder cannot be written to."));

    const std::size_t before = kept_.size();
    kept_.resize(all.size());
    for (std::size_t i = all.size(); i < before; ++i)
        QFile::remove(copyIn(folder_, i));
    Result<bool> whole = true;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string text =
            std::string(fileComment) + tomlText(all[i].path.toStdString()) + '\n' + all[i].text;
        if (all[i].text.empty()) { // It has a mistake for now, so its last good copy stays.
            whole = whole.map([](bool) { return false; });
        } else if (text != kept_[i] || !QFile::exists(copyIn(folder_, i))) {
            if (const Result<void> written = writeFile(copyIn(folder_, i), QByteArray::fromStdString(text)))
                kept_[i] = text;
            else
                whole = failure(written.error());
        }
    }
    return whole;
}

void Rescue::offerBack(QWidget* window, const Restore& restore)
{
    QStringList folders;
    for (const QFileInfo& folder :
         QDir(home_).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time | QDir::Reversed))
        folders.append(folder.filePath());
    ask(window, restore, folders);
}

void Rescue::ask(QWidget* window, const Restore& restore, QStringList folders)
{
    QString folder;
    std::shared_ptr<QLockFile> lock;
    while (!lock && !folders.isEmpty()) {
        folder = folders.takeFirst();
        lock = lockOn(folder);
        if (lock && copiesIn(folder).isEmpty()) {
            QDir(folder).removeRecursively();
            lock.reset();
        }
    }
    if (!lock)
        return;

    auto* box = new QMessageBox(QMessageBox::Question, "dtlab",
                                say("dtlab did not close properly. Restore the work that was not saved?") +
                                    "\n\n" + listOfCopies(copiesIn(folder)),
                                QMessageBox::NoButton, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* yes = box->addButton(say("Restore"), QMessageBox::AcceptRole);
    const QPushButton* no = box->addButton(say("Discard it"), QMessageBox::DestructiveRole);
    box->setEscapeButton(box->addButton(say("Ask next time"), QMessageBox::RejectRole));
    box->setDefaultButton(yes);
    QObject::connect(box, &QMessageBox::finished, window, [=, this, lock = std::move(lock)] {
        if (box->clickedButton() == no) {
            QDir(folder).removeRecursively();
        } else if (box->clickedButton() == yes) {
            for (const QFileInfo& copy : copiesIn(folder)) {
                if (const Result<void> restored = readCopy(copy.filePath()).and_then([&](const Copy& work) {
                        return restore(work.content, work.path);
                    });
                    !restored)
                    return showProblem(window, restored.error());
                if (keep().value_or(false)) // Only once it is safe in this window's own folder.
                    QFile::remove(copy.filePath());
            }
            QDir().rmdir(folder);
        }
        ask(window, restore, folders);
    });
    box->open();
}

} // namespace dtlab
