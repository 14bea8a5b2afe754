#pragma once

#include "lessons/model/lesson.h"

#include <QSettings>

namespace dtlab {

/// What the learner has done, kept between starts. Steps are stored by id, so that a lesson may gain
/// or lose some without mixing up answers. QSettings writes the file whole, and merges with other windows.
class LearnerRecord {
public:
    explicit LearnerRecord(const QString& path);

    std::string lastLesson() const;
    std::string lastStep(const std::string& lesson) const;
    void visit(const std::string& lesson, const std::string& step);
    bool visited(const std::string& lesson, const std::string& step) const;

    /// The id of the choice, or empty.
    std::string answer(const std::string& lesson, const std::string& step) const;
    void setAnswer(const std::string& lesson, const std::string& step, const std::string& choice);

    bool solved(const std::string& lesson, const std::string& step) const;
    void setSolved(const std::string& lesson, const std::string& step,
                   const std::vector<Assignment>& sliders);

    /// Whether the step has been seen, its question answered and its task solved.
    bool done(const Lesson& lesson, const LessonStep& step) const;
    void forget(const std::string& lesson);

private:
    void store(const std::string& key, const std::string& value);
    std::string stored(const std::string& key) const;

    QSettings file_;
};

} // namespace dtlab
