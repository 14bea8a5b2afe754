#pragma once

#include "core/experiment/experiment.h"
#include "lessons/talk/talk_file.h"
#include "ui/document/any_document.h"

#include <QLockFile>
#include <QTimer>

namespace dtlab {

/// Keeps copies of a window's unsaved work, in a folder that it locks and removes on closing. A folder that
/// nobody has locked was therefore left by a crash, and its work is offered back.
///
/// Each copy is an ordinary experiment or talk, under a comment that names the file that it belongs in.
class Rescue {
public:
    using Content = std::variant<Experiment, TalkFile>;
    using Restore = std::function<Result<void>(const Content&, const QString& path)>;

    /// `complain` is told when copies can no longer be written, and not again until they have been.
    Rescue(const QString& profile, std::function<std::vector<Work>()> workAtRisk,
           std::function<void(const Message&)> complain);
    Rescue(const Rescue&) = delete;
    Rescue& operator=(const Rescue&) = delete;
    ~Rescue();

    /// Within a second, so that a slider does not write at every move.
    void keepSoon();
    /// Asks about each crash that left work behind, the oldest first. What is not restored or discarded
    /// stays.
    void offerBack(QWidget* window, const Restore& restore);

private:
    /// Returns whether all of it is on the disk.
    Result<bool> keep();
    void ask(QWidget* window, const Restore& restore, QStringList folders);

    QString home_;
    QString folder_;
    std::function<std::vector<Work>()> workAtRisk_;
    std::unique_ptr<QLockFile> lock_;
    std::vector<std::string> kept_; ///< The text of each copy.
    bool isFailing_ = false;
    QTimer delay_;
};

} // namespace dtlab
