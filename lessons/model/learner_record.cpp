#include "lessons/model/learner_record.h"

#include "core/base/text.h"

namespace dtlab {

LearnerRecord::LearnerRecord(const QString& path) : file_(path, QSettings::IniFormat) {}

std::string LearnerRecord::lastLesson() const
{
    return stored("lesson");
}

std::string LearnerRecord::lastStep(const std::string& lesson) const
{
    return stored(lesson + "/step");
}

void LearnerRecord::visit(const std::string& lesson, const std::string& step)
{
    store("lesson", lesson);
    store(lesson + "/step", step);
    store(lesson + "/seen/" + step, "true");
}

bool LearnerRecord::visited(const std::string& lesson, const std::string& step) const
{
    return !stored(lesson + "/seen/" + step).empty();
}

std::string LearnerRecord::answer(const std::string& lesson, const std::string& step) const
{
    return stored(lesson + "/answer/" + step);
}

void LearnerRecord::setAnswer(const std::string& lesson, const std::string& step, const std::string& choice)
{
    store(lesson + "/answer/" + step, choice);
}

bool LearnerRecord::solved(const std::string& lesson, const std::string& step) const
{
    return !stored(lesson + "/solution/" + step).empty();
}

void LearnerRecord::setSolved(const std::string& lesson, const std::string& step,
                              const std::vector<Assignment>& sliders)
{
    std::vector<std::string> values;
    values.reserve(sliders.size());
    for (const Assignment& slider : sliders)
        values.push_back(slider.name + "=" + exactText(slider.value));
    store(lesson + "/solution/" + step, joined(values, " "));
}

bool LearnerRecord::done(const Lesson& lesson, const LessonStep& step) const
{
    return visited(lesson.id, step.id) && (step.choices.empty() || !answer(lesson.id, step.id).empty()) &&
           (!step.task || solved(lesson.id, step.id));
}

void LearnerRecord::forget(const std::string& lesson)
{
    file_.remove(QString::fromStdString(lesson));
}

void LearnerRecord::store(const std::string& key, const std::string& value)
{
    file_.setValue("format", 1);
    file_.setValue(QString::fromStdString(key), QString::fromStdString(value));
}

std::string LearnerRecord::stored(const std::string& key) const
{
    return file_.value(QString::fromStdString(key)).toString().toStdString();
}

} // namespace dtlab
