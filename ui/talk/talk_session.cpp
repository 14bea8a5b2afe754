#include "ui/talk/talk_session.h"

#include "core/base/text.h"
#include "core/experiment/short_keys.h"
#include "core/files/field.h"
#include "ui/export/figure_files.h"
#include "ui/text/language.h"

#include <QFileInfo>

namespace dtlab {
namespace {

/// An empty text takes the key away.
void setText(Node& table, const std::string& key, const std::string& text)
{
    eraseEntries(table, {key});
    if (!text.empty())
        table.add(key, nodeOf(text));
}

} // namespace

TalkSession::TalkSession() : Document(200, 1500)
{
    // An editor may save by writing another file and renaming it, so the folder is watched too.
    settle_.setSingleShot(true);
    settle_.setInterval(120);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&settle_, &QTimer::timeout, this, &TalkSession::reload);
    openWithoutHistory(newTalkFile(say("My talk").toStdString()));
}

Result<void> TalkSession::openTalk(const std::string& name)
{
    return readTalkFile(name).map([this](const TalkFile& file) { openTalk(file); });
}

void TalkSession::openTalk(const TalkFile& file)
{
    chosen_ = 0;
    read_.clear();
    open(file, file.path);
}

void TalkSession::startNew()
{
    openTalk(newTalkFile(say("My talk").toStdString()));
}

Result<void> TalkSession::save(const QString& path)
{
    if (const QString spare = path + ".outside"; path == this->path() && !unread_.empty()) {
        if (const Result<void> kept = writeFile(spare, QByteArray::fromStdString(unread_)); !kept)
            return kept;
        QTimer::singleShot(0, this, [this, spare] {
            emit changedOutside(say("The version that could not be read has been kept as %1.")
                                    .arg(QFileInfo(spare).fileName()));
        });
    }
    unread_.clear();
    const TalkFile before = content();
    amend(path == before.path ? before : before.movedTo(path).withPicturesBeside());
    const Result<void> saved = Document::save(path);
    if (!saved)
        amend(before);
    else
        noteDisk();
    watchFile();
    return saved;
}

void TalkSession::follow()
{
    // Undo may lead back to before the talk was saved in another folder.
    if (!path().isEmpty())
        amend(content().movedTo(path()));
    chosen_ = std::min(chosen_, count() - 1);
    std::erase_if(read_,
                  [this](const auto& each) { return std::ranges::count(content().slides, each.first) == 0; });
    if (!watcher_.files().contains(path()))
        noteDisk();
    watchFile();
}

void TalkSession::noteDisk()
{
    onDisk_ = path().isEmpty() ? "" : readTextFile(path()).value_or("");
    lastRead_ = parseTalkFile(onDisk_, path()).value_or(TalkFile{});
    unread_.clear();
}

void TalkSession::watchFile()
{
    if (watcher_.files().contains(path()))
        return;
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    if (!path().isEmpty())
        watcher_.addPaths({path(), QFileInfo(path()).absolutePath()});
}

void TalkSession::reload()
{
    watchFile();
    const Result<std::string> text = readTextFile(path());
    if (!text || std::exchange(onDisk_, *text) == *text)
        return;
    const Result<TalkFile> file = parseTalkFile(*text, path());
    unread_ = file ? "" : *text;
    if (!file) {
        emit changedOutside(say("The file was changed outside, and cannot be read: %1")
                                .arg(reported(file.error()).section('\n', 0, 0)));
        return;
    }
    const bool hadChanges = hasUnsavedChanges();
    read_.clear();
    if (const std::optional<TalkFile> both = merged(std::exchange(lastRead_, *file), content(), *file);
        both && hadChanges) {
        edit([&](TalkFile& own) { own = *both; }, chosen_);
        return;
    }
    open(*file, file->path);
    emit changedOutside(
        hadChanges
            ? say("The file was changed outside, and has been read again. Undo brings back what you had not saved.")
            : QString());
}

Result<Talk> TalkSession::slidesOf(int entry) const
{
    const std::string& text = content().slides[entry];
    // A mistake may be in another file, and mended by now.
    if (const auto known = read_.find(text);
        known == read_.end() || !known->second || !known->second->front().flaw.empty())
        read_.insert_or_assign(text, content().keysOf(entry).and_then([](const Node& keys) {
            return readSlides(keys, readExperimentKeys);
        }));
    return read_.at(text).map([entry](Talk slides) {
        for (Slide& slide : slides)
            slide.source = entry;
        return slides;
    });
}

Talk TalkSession::allSlides() const
{
    Talk all;
    for (int entry = 0; entry < count(); ++entry)
        std::ranges::move(slidesOf(entry).value_or(Talk(1, {.source = entry})), std::back_inserter(all));
    return all;
}

Result<Talk> TalkSession::talk() const
{
    std::size_t number = 1;
    for (int entry = 0; entry < count(); ++entry) {
        const Result<Talk> slides = slidesOf(entry);
        if (!slides)
            return failure(phrase("Slide %1: %2").arg(number).arg(slides.error()));
        number += slides->size();
    }
    return allSlides();
}

void TalkSession::choose(int entry)
{
    if (entry >= 0 && entry < count() && std::exchange(chosen_, entry) != entry)
        emit chosenChanged();
}

void TalkSession::edit(const std::function<void(TalkFile&)>& how, int chosenAfter, const std::string& source)
{
    TalkFile file = content();
    how(file);
    chosen_ = chosenAfter;
    change(source, std::move(file), Edit::Authoring);
    if (source.empty()) // Typing leaves the fields as they are.
        emit chosenChanged();
}

void TalkSession::editKeys(const std::function<void(Node&)>& how, const std::string& source)
{
    Node keys = keysOf(chosen_);
    how(keys);
    if (std::ranges::all_of(keys.items,
                            [](const Node& entry) { return entry.key == "notes" || entry.key == "caption"; }))
        keys.add("title", nodeOf("")); // A blank slide is still a slide.
    edit([&](TalkFile& file) { file.setKeys(chosen_, keys); }, chosen_, source);
}

QString TalkSession::words(const std::string& key) const
{
    const Node keys = keysOf(chosen_);
    return hasEntry(keys, key) ? worded(Reader().words(entryOrTable(keys, key))) : QString();
}

void TalkSession::setWords(const std::string& key, const QString& text)
{
    editKeys(
        [&](Node& keys) {
            const auto entry =
                std::ranges::find(keys.items, key, [](const Node& each) { return lowerCase(each.key); });
            if (entry == keys.items.end() || entry->kind != Node::Kind::Table) {
                setText(keys, key, text.toStdString());
                return;
            }
            // Its other languages stay.
            setText(*entry, std::string(currentLanguage().code), text.toStdString());
            if (entry->items.empty())
                keys.items.erase(entry);
        },
        // Each line that is typed is a step of the history.
        key + std::to_string(chosen_) + '/' + std::to_string(text.count('\n')));
}

void TalkSession::setPicture(const QString& path)
{
    editKeys([&](Node& keys) { setText(keys, "picture", path.isEmpty() ? "" : content().nameFor(path)); });
}

void TalkSession::setSpeed(double speed)
{
    editKeys([speed](Node& keys) {
        eraseEntries(keys, {"speed"});
        if (speed != 1)
            keys.add("speed", nodeOf(speed));
    });
}

void TalkSession::setLivePart(const Node& keys)
{
    editKeys([&](Node& own) {
        eraseEntries(own, {"lesson", "steps", "experiment", "speed"});
        std::ranges::copy_if(keys.items, std::back_inserter(own.items),
                             [&](const Node& entry) { return !hasEntry(own, entry.key); });
    });
}

void TalkSession::insertAfter(const Node& keys)
{
    edit(
        [&](TalkFile& file) {
            file.slides.emplace(file.slides.begin() + chosen_ + 1);
            file.setKeys(chosen_ + 1, keys);
        },
        chosen_ + 1);
}

void TalkSession::duplicate()
{
    insertAfter(keysOf(chosen_));
}

void TalkSession::split()
{
    const Talk slides = slidesOf(chosen_).value_or(Talk());
    edit(
        [&](TalkFile& file) {
            Node keys = keysOf(chosen_);
            for (int entry = chosen_; const Slide& slide : slides) {
                if (entry > chosen_)
                    file.slides.emplace(file.slides.begin() + entry);
                setText(keys, "steps", slide.lesson ? slide.lesson->steps[slide.step].id : "");
                file.setKeys(entry++, keys);
            }
        },
        chosen_);
}

void TalkSession::remove()
{
    if (count() > 1)
        edit([this](TalkFile& file) { file.slides.erase(file.slides.begin() + chosen_); }, chosen_);
}

void TalkSession::moveTo(int place)
{
    if (place < 0 || place >= count() || place == chosen_)
        return;
    edit(
        [&](TalkFile& file) {
            const std::string moved = file.slides[chosen_];
            file.slides.erase(file.slides.begin() + chosen_);
            file.slides.insert(file.slides.begin() + place, moved);
        },
        place);
}

Node TalkSession::keysShowing(const CourseEntry& lesson, const std::string& step) const
{
    Node keys;
    keys.add("lesson", nodeOf(lesson.isShipped() ? lesson.id : content().nameFor(lesson.folder)));
    keys.add("steps", nodeOf(std::vector{step}));
    return keys;
}

Result<Node> TalkSession::keysShowing(const Experiment& experiment, double speed)
{
    if (const auto* scene = std::get_if<SceneSubject>(&experiment.subject); scene && scene->engine)
        return failure(phrase(
            "A file cannot name an engine of your own, so this scene cannot go into a talk. Export it as a picture instead."));
    return shortKeysOf(experiment).map([&](const Node& own) {
        Node keys;
        setText(keys, "title", worded(experiment.title).toStdString());
        if (speed != 1)
            keys.add("speed", nodeOf(speed));
        eraseEntries(keys.add("experiment", own), {"summary"});
        return keys;
    });
}

} // namespace dtlab
