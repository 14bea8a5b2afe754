#pragma once

#include "lessons/files/user_files.h"
#include "ui/document/any_document.h"
#include "ui/document/history.h"

#include <memory>
#include <optional>

namespace dtlab {

/// A value that the user edits, with its history and its file. A session derives from it, makes every change
/// through it, and brings whatever depends on the content up to date in follow().
///
/// Opening something else is one more step of the history, and never asks about saving: what is left with
/// unsaved changes is kept, and comes back when the window closes.
template <class Content>
class Document : public AnyDocument {
public:
    bool canUndo() const { return history_.canUndo(); }
    bool canRedo() const { return history_.canRedo(); }

    void undo()
    {
        if (canUndo() && checkNotSecret())
            show(history_.undo(presentState()));
    }

    void redo()
    {
        if (canRedo() && checkNotSecret())
            show(history_.redo(presentState()));
    }

    /// Fails while the content may be neither saved nor undone, because that would give it away.
    virtual Result<void> checkNotSecret() const { return {}; }

    QString path() const override { return open_.file ? open_.file->path : QString(); }

    Result<void> save(const QString& path) override
    {
        return checkNotSecret()
            .and_then([&] { return textOf(present()); })
            .and_then(
                [&](const std::string& text) { return writeFile(path, QByteArray::fromStdString(text)); })
            .map([&] {
                *open_.file = {path, essence()};
                emit changed();
            });
    }

    bool hasUnsavedChanges() const override { return (open_.isAuthored || !path().isEmpty()) && isEdited(); }

    void discardChanges() override
    {
        // Should the window stay open after all, this is no longer its file's content.
        *open_.file = {{}, essence()};
        emit changed();
    }

    void markUnsaved() override
    {
        open_.file->essence.reset();
        open_.isAuthored = true;
        emit changed();
    }

    void returnToUnsaved() override
    {
        if (!canReturnToUnsaved())
            return;
        remember();
        show(leftUnsaved_.back());
    }

    std::vector<Work> workAtRisk() const override
    {
        std::vector<State> states = leftUnsaved_;
        if (isEdited() && checkNotSecret())
            states.push_back(presentState());
        std::vector<Work> work;
        work.reserve(states.size());
        for (const State& state : states)
            work.push_back({textOf(state.content).value_or(""), state.file->path});
        return work;
    }

protected:
    /// Whether an edit only tries something out, or makes the content the user's own work.
    enum class Edit { Trial, Authoring };

    Document(std::size_t longestHistory, int pauseMs) : history_(longestHistory, pauseMs) {}

    /// The content has changed.
    virtual void follow() = 0;
    virtual Result<std::string> textOf(const Content& content) const = 0;
    /// The content, with whatever changes about it without an edit, such as a camera.
    virtual Content present() const { return content(); }
    /// The present content, in a form that differs only where there is something to save.
    virtual Content essence() const = 0;

    const Content& content() const { return open_.content; }

    /// `path` is its file, if it has one.
    void open(Content content, const QString& path = {})
    {
        remember();
        openWithoutHistory(std::move(content), path);
    }

    void openWithoutHistory(Content content, const QString& path = {})
    {
        enter({std::move(content), std::make_shared<File>(File{path})});
        open_.file->essence = essence();
        announceReplacement();
    }

    /// Edits in quick succession by one `source`, such as a slider, are undone as one.
    void change(const std::string& source, Content content, Edit edit = Edit::Trial)
    {
        remember(source);
        open_.content = std::move(content);
        open_.isAuthored = open_.isAuthored || edit == Edit::Authoring;
        follow();
        emit changed();
    }

    /// A change that is no step of the history, and that nothing need follow.
    void amend(Content content) { open_.content = std::move(content); }

    /// Makes the present state one that undo leads back to.
    void remember(const std::string& source = {})
    {
        if (open_.file && checkNotSecret())
            history_.remember(presentState(), source);
    }

    bool canReturnToUnsaved() const { return !hasUnsavedChanges() && !leftUnsaved_.empty(); }

private:
    /// All the states that descend from one opening share this, so that undoing never leaves a content with
    /// another's file, and saving is seen by them all.
    struct File {
        QString path;
        std::optional<Content> essence; ///< As it was opened or last saved.
    };

    struct State {
        Content content;
        std::shared_ptr<File> file; ///< Null until something has been opened.
        bool isAuthored = false;
    };

    State presentState() const { return {present(), open_.file, open_.isAuthored}; }
    bool isEdited() const { return open_.file && open_.file->essence != essence(); }

    void show(State state)
    {
        enter(std::move(state));
        announceReplacement();
    }

    void enter(State state)
    {
        if (hasUnsavedChanges())
            leftUnsaved_.push_back(presentState());
        open_ = std::move(state);
        std::erase_if(leftUnsaved_, [this](const State& left) { return left.file == open_.file; });
        follow();
    }

    void announceReplacement()
    {
        emit changed();
        emit replaced();
    }

    State open_;
    History<State> history_;
    std::vector<State> leftUnsaved_;
};

} // namespace dtlab
