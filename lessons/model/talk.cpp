#include "lessons/model/talk.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/experiment/experiment_file.h"
#include "core/files/field.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"
#include "lessons/model/lesson_around.h"

#include <QDir>

#include <algorithm>

namespace dtlab {
namespace {

constexpr int talkFormat = 1;

/// Reads one [[slide]], which stands for as many as it names steps.
class SlideReader {
public:
    SlideReader(Reader& in, const QDir& folder, const KeysReader& readKeys)
        : in_(in), folder_(folder), readKeys_(readKeys)
    {
    }

    Talk read(const Node& table)
    {
        in_.table(table, {in_.key("caption", caption_),
                          in_.key("notes", notes_),
                          in_.key("speed", speed_, positive),
                          {"lesson", [this](const Node& node) { readLessonSlides(node); }},
                          {"steps", [this](const Node& node) { pickSteps(node); }},
                          {"experiment", [this](const Node& node) { readExperimentSlide(node); }}});
        if (subjects_ != 1)
            in_.fail(phrase("A slide shows either a lesson or an experiment."), table);
        for (Slide& slide : slides_)
            slide.notes = notes_;
        return slides_;
    }

private:
    /// A mistake inside another file keeps its own place.
    template <class T>
    T take(const Result<T>& result, const Node& node)
    {
        return in_.take(result.map_error([&](const Message& reason) {
            return reason.place().source.empty() ? reason.at(node.place) : reason;
        }));
    }

    void readLessonSlides(const Node& node)
    {
        ++subjects_;
        const QString beside = folder_.filePath(QString::fromStdString(in_.text(node)));
        const CourseEntry entry =
            take(lessonNamed(isLessonPath(beside) ? beside.toStdString() : in_.text(node)), node);
        if (!in_.failed())
            slides_ = talkOf(entry, take(loadLesson(entry.folder), node));
    }

    void pickSteps(const Node& node)
    {
        if (slides_.empty())
            return in_.require({.place = node.place}, "lesson");
        std::vector<std::string> ids = idsOf(slides_.front().lesson->steps);
        std::ranges::transform(ids, ids.begin(), lowerCase);
        Talk picked;
        for (const Node& item : Reader::list(node))
            picked.push_back(slides_[in_.choice(item, ids)]);
        slides_ = picked;
    }

    void readExperimentSlide(const Node& node)
    {
        ++subjects_;
        const Node keys =
            node.kind == Node::Kind::Table
                ? node
                : take(readKeys_(folder_.filePath(QString::fromStdString(in_.text(node)))), node);
        Experiment experiment = take(readExperiment({keys}, fileLoader()), node);
        experiment.title = caption_.empty() ? experiment.title : caption_;
        if (!in_.failed())
            slides_ = take(talkOf(experiment, speed_), node);
    }

    Reader& in_;
    const QDir& folder_;
    const KeysReader& readKeys_;
    Talk slides_;
    Message caption_;
    Message notes_;
    double speed_ = 1;
    int subjects_ = 0;
};

Result<void> appendSlide(const QString& path, const std::string& keys)
{
    if (!QFile::exists(path))
        return writeFile(path, QByteArray::fromStdString("format = " + std::to_string(talkFormat) +
                                                         "\n\n[[slide]]\n" + keys));
    if (!isTalkFile(path))
        return failure(
            phrase("This file is not a talk, so nothing was added to it.").at({path.toStdString()}));
    return readTextFile(path).and_then([&](const std::string& old) {
        const std::string text = old + "\n[[slide]]\n" + keys;
        return parseToml(text, path.toStdString()).and_then([&](const Node&) {
            return writeFile(path, QByteArray::fromStdString(text));
        });
    });
}

} // namespace

Talk talkOf(const CourseEntry& entry, const Lesson& lesson)
{
    const auto shared = std::make_shared<const Lesson>(lesson);
    Talk talk;
    for (int step = 0; step < std::ssize(lesson.steps); ++step)
        talk.push_back({entry, shared, step});
    return talk;
}

Result<Talk> talkOf(const Experiment& experiment, double speed)
{
    return lessonAround(experiment).map([&](Lesson lesson) {
        lesson.steps.front().speed = speed;
        return talkOf({}, lesson);
    });
}

Result<Talk> loadTalk(const std::string& name, const KeysReader& readKeys)
{
    const QString builtIn = ":/talks/" + QString::fromStdString(lowerCase(name)) + ".toml";
    const QString path = QFile::exists(builtIn) ? builtIn : QString::fromStdString(name);
    return readTomlFile(path).and_then([&](const Node& file) {
        Reader in;
        Talk talk;
        const QDir folder = QFileInfo(path).dir();
        in.table(file, {in.format(talkFormat), {"slide", [&](const Node& node) {
                                                    for (const Node& table : Reader::list(node))
                                                        std::ranges::move(
                                                            SlideReader(in, folder, readKeys).read(table),
                                                            std::back_inserter(talk));
                                                }}});
        if (talk.empty())
            in.fail(phrase("The key “%1” is missing.").arg("slide"), file);
        return in.finish(talk);
    });
}

bool isTalkFile(const QString& path)
{
    return QFileInfo(path).isFile() &&
           std::ranges::any_of(readTomlFile(path).value_or(Node{}).items,
                               [](const Node& entry) { return lowerCase(entry.key) == "slide"; });
}

Result<void> addToTalk(const QString& path, const CourseEntry& lesson, const std::string& step)
{
    const QString folder =
        QFileInfo(path).absoluteDir().relativeFilePath(QFileInfo(lesson.folder).absoluteFilePath());
    return appendSlide(path, "lesson = " + tomlText(lesson.isShipped() ? lesson.id : folder.toStdString()) +
                                 "\nsteps = " + tomlList({tomlText(step)}) + "\nnotes = \"\"\n");
}

Result<void> addToTalk(const QString& path, const Experiment& experiment)
{
    return writeExperiment(experiment, "slide.experiment").and_then([&](const std::string& keys) {
        return appendSlide(path, "caption = \"\"\nnotes = \"\"\n\n" + keys);
    });
}

} // namespace dtlab
