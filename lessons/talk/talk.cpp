#include "lessons/talk/talk.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/experiment/experiment_file.h"
#include "core/files/field.h"
#include "lessons/files/user_files.h"
#include "lessons/model/lesson_around.h"
#include "lessons/talk/slide_text.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace dtlab {
namespace {

class SlideReader {
public:
    SlideReader(const Node& table, const KeysReader& readKeys)
        : table_(table),
          folder_(QFileInfo(QString::fromStdString(table.place.source)).dir()),
          readKeys_(readKeys)
    {
    }

    Result<Talk> read()
    {
        in_.table(table_, {in_.key("title", words_.title),
                           in_.key("caption", words_.caption),
                           in_.key("notes", words_.notes),
                           in_.key("speed", speed_, positive),
                           in_.key("animation", isAnimated_),
                           {"text", [this](const Node& node) { readText(node); }},
                           {"picture", [this](const Node& node) { readPicture(node); }},
                           {"lesson", [this](const Node& node) { readLessonSlides(node); }},
                           {"steps", [this](const Node& node) { pickSteps(node); }},
                           {"experiment", [this](const Node& node) { readExperimentSlide(node); }}});
        const auto has = [this](const char* key) { return hasEntry(table_, key); };
        if (has("lesson") && has("experiment"))
            in_.fail(phrase("A slide shows either a lesson or an experiment."), table_);
        if (slides_.empty() && !has("title") && !has("text") && !has("picture"))
            in_.fail(phrase("A slide needs a title, a text, a picture, a lesson or an experiment."), table_);
        if (slides_.empty())
            slides_.emplace_back();
        for (Slide& slide : slides_) {
            slide.title = words_.title;
            slide.text = words_.text;
            slide.caption = words_.caption;
            slide.notes = words_.notes;
            slide.picture = words_.picture;
            slide.flaw = words_.flaw;
        }
        return in_.finish(slides_);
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

    QString pathIn(const Node& node) { return folder_.filePath(QString::fromStdString(in_.text(node))); }

    void readText(const Node& node)
    {
        words_.text = in_.words(node);
        for (const Language& language : languages())
            if (const Result<SlideText> text = parseSlideText(words_.text.text({language})); !text)
                words_.flaw = text.error().at(node.place);
    }

    void readPicture(const Node& node)
    {
        words_.picture = pathIn(node);
        if (!QFileInfo(words_.picture).isFile())
            words_.flaw = phrase("There is no picture “%1”.").arg(in_.text(node)).at(node.place);
    }

    void readLessonSlides(const Node& node)
    {
        const QString beside = pathIn(node);
        const CourseEntry entry =
            take(lessonNamed(isLessonPath(beside) ? beside.toStdString() : in_.text(node)), node);
        if (const std::optional<int> place = placeInCourse(entry.id))
            slides_ = talkOf(entry, shippedLesson(*place));
        else if (!in_.failed())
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
        const Node keys = node.kind == Node::Kind::Table ? node : take(readKeys_(pathIn(node)), node);
        const Experiment experiment = take(readExperiment({keys}, fileLoader()), node);
        if (!in_.failed())
            slides_ = take(talkOf(experiment, speed_, isAnimated_), node);
        if (words_.title.empty()) // An experiment's caption can do for its title.
            std::swap(words_.title, words_.caption);
    }

    const Node& table_;
    QDir folder_;
    const KeysReader& readKeys_;
    Reader in_;
    Talk slides_;
    Slide words_;
    double speed_ = 1;
    bool isAnimated_ = true;
};

} // namespace

std::string Slide::heading(const Language& language) const
{
    return title.empty() && lesson ? lesson->page(step, language).heading : title.text({language});
}

bool Slide::isCover(const Language& language) const
{
    static const QRegularExpression structure(R"(\$\$|^\s*(:::|：：：|[-*+|#>]\s|\d+\.\s|```))",
                                              QRegularExpression::MultilineOption);
    constexpr int longestSubtitle = 200;
    const QString words = QString::fromStdString(text.text({language})).trimmed();
    return !lesson && picture.isEmpty() && !title.empty() &&
           (words.isEmpty() ||
            (source == 0 && words.size() <= longestSubtitle && !words.contains(structure)));
}

bool Slide::looksLike(const Slide& other) const
{
    const auto seen = [](const Slide& slide) {
        return std::tie(slide.liveKey, slide.title, slide.text, slide.caption, slide.notes, slide.picture,
                        slide.flaw, slide.source);
    };
    return seen(*this) == seen(other);
}

Talk talkOf(const CourseEntry& entry, const Lesson& lesson)
{
    const auto shared = std::make_shared<const Lesson>(lesson);
    Talk talk;
    for (int step = 0; step < std::ssize(lesson.steps); ++step)
        talk.push_back({entry, shared, step, entry.folder.toStdString() + '#' + lesson.steps[step].id});
    return talk;
}

Result<Talk> talkOf(const Experiment& experiment, double speed, bool isAnimated)
{
    return lessonAround(experiment).map([&](Lesson lesson) {
        lesson.steps.front().speed = speed;
        lesson.steps.front().showsAnimation = isAnimated;
        Talk talk = talkOf({}, lesson);
        talk.front().liveKey =
            exactText(speed) + (isAnimated ? "+" : "-") + writeExperiment(experiment).value_or("");
        return talk;
    });
}

Result<Talk> readSlides(const Node& table, const KeysReader& readKeys)
{
    return SlideReader(table, readKeys).read();
}

} // namespace dtlab
