#pragma once

#include "lessons/talk/talk.h"

namespace dtlab {

/// A talk as it is written: the text of its file, cut before each [[slide]]. Moving a slide takes its
/// comments along, and changing one leaves every other exactly as its author typed it.
struct TalkFile {
    std::string head;
    std::vector<std::string> slides;
    QString path; ///< What it names is found beside this. Empty until it has a file.

    std::string text() const;
    /// Of one [[slide]], each with its line in the file.
    Result<Node> keysOf(std::size_t slide) const;
    /// Writes that slide anew, under the comments that stand above it.
    void setKeys(std::size_t slide, const Node& keys);
    /// For a file in another place, from which the same pictures and lessons have other paths.
    TalkFile movedTo(const QString& newPath) const;
    /// Copies each picture that lies outside the talk's folder into it, so that the folder can be carried to
    /// a lecture. One that cannot be copied stays where it is, under its old name.
    TalkFile withPicturesBeside() const;
    /// A file or a folder as this talk would name it.
    std::string nameFor(const QString& file) const;

    bool operator==(const TalkFile&) const = default;
};

/// With one slide, which has this title.
TalkFile newTalkFile(const std::string& title);
/// It may still have slides that are wrong.
Result<TalkFile> parseTalkFile(const std::string& text, const QString& path);
/// By the id of a built-in one, or the path of a file.
Result<TalkFile> readTalkFile(const std::string& name);
/// Two people's changes to `base` together. Nothing where both have changed one slide, or either has added or
/// removed one.
std::optional<TalkFile> merged(const TalkFile& base, const TalkFile& ours, const TalkFile& theirs);
/// Whether these are the keys of a talk, rather than of an experiment.
bool isTalk(const Node& file);

/// All the slides of readTalkFile(), or the first mistake in them.
Result<Talk> loadTalk(const std::string& name, const KeysReader& readKeys);

} // namespace dtlab
