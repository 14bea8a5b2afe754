#pragma once

#include "lessons/model/course.h"

#include <memory>

namespace dtlab {

/// What the room sees at one time: the lecturer's words and picture, a live experiment, or both.
struct Slide {
    CourseEntry entry;
    /// One step of this is the live part. An experiment is made into a lesson of one step. Null for none.
    std::shared_ptr<const Lesson> lesson;
    int step = 0;
    std::string liveKey; ///< Equal for slides whose live parts are.

    Message title;
    Message text;    ///< See slide_text.h.
    Message caption; ///< Under the picture or the experiment.
    Message notes;   ///< For the lecturer's eyes.
    QString picture;
    /// A missing picture, or a mistake in the text. The slide can still be shown, so that no lecture is
    /// stopped by it.
    Message flaw;
    int source = 0; ///< Which [[slide]] of its file it comes from.

    /// Its title, or else its step's.
    std::string heading(const Language& language) const;
    /// Whether it is set as a title slide or a section's: a title alone, or the first slide with a few plain
    /// lines.
    bool isCover(const Language& language) const;
    /// Whether the room and the lecturer would see no difference.
    bool looksLike(const Slide& other) const;
};

using Talk = std::vector<Slide>;

Talk talkOf(const CourseEntry& entry, const Lesson& lesson);
Result<Talk> talkOf(const Experiment& experiment, double speed = 1, bool isAnimated = true);

/// Reads the keys of an experiment from a file that a talk names.
using KeysReader = std::function<Result<Node>(const QString& path)>;

/// One [[slide]], which stands for as many as it names steps. What it names is found beside the file that the
/// table came from.
Result<Talk> readSlides(const Node& table, const KeysReader& readKeys);

} // namespace dtlab
