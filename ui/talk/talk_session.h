#pragma once

#include "core/experiment/experiment.h"
#include "lessons/talk/talk_file.h"
#include "ui/document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace dtlab {

/// The talk that is being written, and which of its entries is chosen. An entry is one [[slide]] of the file,
/// which may stand for several steps of a lesson. One with a mistake stays in the talk, so that it can be
/// mended.
class TalkSession : public Document<TalkFile> {
    Q_OBJECT

public:
    TalkSession();

    /// By the id of a built-in one, or a path.
    Result<void> openTalk(const std::string& name);
    /// `file.path` is where it will be saved.
    void openTalk(const TalkFile& file);
    void startNew();
    Result<void> save(const QString& path) override;

    int count() const { return static_cast<int>(content().slides.size()); }
    Node keysOf(int entry) const { return content().keysOf(entry).value_or(Node{}); }
    Result<Talk> slidesOf(int entry) const;
    /// All slides, or the first mistake.
    Result<Talk> talk() const;
    /// With a blank one for each entry that has a mistake.
    Talk allSlides() const;

    int chosen() const { return chosen_; }
    void choose(int entry);

    // Each of these edits the chosen entry.
    /// Its "title", "text", "caption" or "notes", in the window's language.
    QString words(const std::string& key) const;
    void setWords(const std::string& key, const QString& text);
    /// With an empty path, it has none.
    void setPicture(const QString& path);
    void setSpeed(double speed);
    /// From keysShowing(). With no keys, it has no live part.
    void setLivePart(const Node& keys);
    void insertAfter(const Node& keys);
    void duplicate();
    /// Makes an entry of each of its steps.
    void split();
    void remove();
    void moveTo(int place);

    /// The keys of a slide that shows a lesson's step, or an experiment.
    Node keysShowing(const CourseEntry& lesson, const std::string& step) const;
    static Result<Node> keysShowing(const Experiment& experiment, double speed);

signals:
    void chosenChanged();
    /// Its file has been changed by another program. `remark` says what has come of that.
    void changedOutside(const QString& remark);

private:
    void follow() override;
    Result<std::string> textOf(const TalkFile& file) const override { return file.text(); }
    TalkFile essence() const override { return {content().head, content().slides}; }

    void edit(const std::function<void(TalkFile&)>& how, int chosenAfter, const std::string& source = {});
    void editKeys(const std::function<void(Node&)>& how, const std::string& source = {});
    void noteDisk();
    void watchFile();
    void reload();

    int chosen_ = 0;
    mutable std::map<std::string, Result<Talk>> read_; ///< By the text of the entry.
    QFileSystemWatcher watcher_;
    QTimer settle_;
    std::string onDisk_; ///< As the file was last seen.
    TalkFile lastRead_;  ///< As it last could be read.
    std::string unread_; ///< What another program has written there, while that cannot be read.
};

} // namespace dtlab
