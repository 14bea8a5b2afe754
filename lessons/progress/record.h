#pragma once

#include "lessons/model/course.h"
#include "lessons/model/lesson.h"

namespace dtlab {

/// One cell of the selection table.
struct Attempt {
    double score = 0;
    bool passed = false;
};

struct StepRecord {
    std::string answer;                      ///< As its kind of question writes it; empty until it is given.
    Inputs given;                            ///< The values that were drawn for this learner.
    int lines = 0;                           ///< How many lines of the derivation have been unfolded.
    std::optional<Inputs> solution;          ///< What solved the task.
    Inputs drafts;                           ///< Rules as they were last typed, right or wrong.
    std::map<std::string, Attempt> attempts; ///< By the id of the option.
    bool hasTried = false; ///< Has moved a control, typed or guessed, where there is a task.
};

struct LessonRecord {
    std::string lastStep;
    std::map<std::string, StepRecord> steps; ///< Those seen, by id, so that a lesson may gain or lose some.
    std::string folder;                      ///< Where it was last opened from. Empty for one of the course.
};

/// What a learner has done. It holds their answers, and no verdicts that a marker would have to trust.
struct Record {
    std::string name;
    std::int64_t seed = 0;  ///< Shuffles choices and draws values. It is 0 until a lesson has been opened.
    std::string lastLesson; ///< An id, or the path of a folder.
    std::string ownMethod;  ///< As it was last typed in the Lab.
    std::map<std::string, LessonRecord> lessons; ///< By recordKey().

    /// Null if it has not been seen.
    const StepRecord* find(const std::string& lesson, const std::string& step) const;
    /// Whether the step has been seen, its question answered and its task solved.
    bool isDone(const std::string& lesson, const LessonStep& step) const;
    /// This learner's own for each step, and the same at every visit; 0 while `seed` is.
    std::uint64_t seedFor(const std::string& lesson, const std::string& step) const;
};

/// A lecturer's copy of a lesson keeps its answers apart from the course's own.
std::string recordKey(const CourseEntry& entry, const Lesson& lesson);

/// Of any format that has been released.
Result<Record> readRecord(const QString& path);
/// Whether the file was written by a later release, and so must be left alone.
bool isLaterRecord(const QString& path);
std::string writeRecord(const Record& record);

} // namespace dtlab
