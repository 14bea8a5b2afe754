#include "ui/export/handout.h"

#include "lessons/talk/step_parts.h"
#include "ui/export/figure_files.h"
#include "ui/export/handout_pages.h"
#include "ui/export/web/web_page.h"
#include "ui/text/language.h"

#include <QDir>
#include <QRegularExpression>

namespace dtlab {
namespace {

/// A stranger's id must not lead out of the folder.
QString safeName(int number, const std::string& id)
{
    static const QRegularExpression unsafe("[^\\w-]+", QRegularExpression::UseUnicodePropertiesOption);
    return QString("%1-%2")
        .arg(number, 2, 10, QChar('0'))
        .arg(QString::fromStdString(id).replace(unsafe, "-").left(60));
}

/// One step of the lessons that are asked for.
struct HandoutStep {
    const HandoutRequest& request;
    int lessonIndex; ///< Among the request's.
    const Lesson& lesson;
    int index;
    Progress progress;

    const LessonStep& step() const { return lesson.steps[index]; }
    const Page& page() const { return lesson.page(index, currentLanguage()); }
    Reveal mostRevealed() const
    {
        return !request.withAnswers  ? Reveal::Nothing
               : lesson.hasSolutions ? Reveal::Solutions
                                     : Reveal::Answers;
    }
    /// Each reports only that it is still at work, since a step may be run several times.
    Progress stillWorking() const
    {
        return [this](double /*share*/) { return progress(0); };
    }
    Result<StepStill> still(Reveal reveal) const
    {
        return stillOfStep(step(), page(), {.reveal = reveal, .figureKeys = request.figureKeys},
                           stillWorking());
    }
    Result<std::vector<Passage>> passages(Reveal reveal) const
    {
        return transcriptOf(step(), page(), reveal, currentTranslator(), stillWorking());
    }

    QString lessonTitle() const
    {
        const std::optional<int> place = placeInCourse(request.lessons[lessonIndex].id);
        return (place ? QString("%1\u2002").arg(*place + 1) : QString()) +
               QString::fromStdString(lesson.in(currentLanguage()).title);
    }
    QString handoutTitle() const
    {
        return request.lessons.size() > 1 ? say("How simulations step through time") : lessonTitle();
    }
};

Result<void> forEachStep(const HandoutRequest& request, const Progress& progress,
                         const std::function<Result<void>(const HandoutStep&)>& sink)
{
    for (int index = 0; index < std::ssize(request.lessons); ++index) {
        const Result<Lesson> lesson = loadLesson(request.lessons[index].folder);
        if (!lesson)
            return failure(lesson.error());
        for (int step = 0; step < std::ssize(lesson->steps); ++step) {
            const Progress share =
                partOf(partOf(progress, index, request.lessons.size()), step, lesson->steps.size());
            Result<void> taken = sink({request, index, *lesson, step, share});
            if (!share(1))
                return failure(stoppedByUser());
            if (!taken)
                return taken;
        }
    }
    return {};
}

Result<void> saveStepFigures(const HandoutRequest& request, const QString& top, Typesetter& typesetter,
                             const Progress& progress)
{
    return forEachStep(request, progress, [&](const HandoutStep& at) {
        const QString folder =
            request.lessons.size() > 1 ? QDir(top).filePath(safeName(at.lessonIndex + 1, at.lesson.id)) : top;
        return makeFolder(folder)
            .and_then([&] { return at.still(at.mostRevealed()); })
            .and_then([&](const StepStill& still) {
                return still.figure.charts.empty()
                           ? Result<void>()
                           : saveFigure(still.figure,
                                        QDir(folder).filePath(safeName(at.index + 1, at.step().id) + ".png"),
                                        typesetter, at.stillWorking());
            });
    });
}

Result<QByteArray> handoutPdf(const HandoutRequest& request, Typesetter& typesetter, const Progress& progress)
{
    std::optional<HandoutPages> pages;
    const auto add = [&](const HandoutStep& at) {
        if (!pages)
            pages.emplace(at.handoutTitle(), typesetter);
        if (at.index == 0)
            pages->startLesson(at.lessonTitle(), at.lesson.in(currentLanguage()).summary);
        return at.still(at.mostRevealed()).and_then([&](const StepStill& still) {
            return at.passages(at.mostRevealed()).map([&](const std::vector<Passage>& passages) {
                pages->addStep(QString::fromStdString(at.page().heading), passages, still.figure);
            });
        });
    };
    return forEachStep(request, progress, add).map([&] { return pages ? pages->finish() : QByteArray(); });
}

/// The task as it is solved, and all that follows it.
Result<void> addWebSolution(WebPage& web, const HandoutStep& at)
{
    return at.passages(Reveal::Solutions).and_then([&](const std::vector<Passage>& passages) {
        const auto task = std::ranges::find(passages, Block::Kind::Task, &Passage::kind);
        web.startFold(say("Show a solution"));
        web.addPassage(*task);
        return at.still(Reveal::Solutions)
            .and_then(
                [&](const StepStill& solved) { return web.addFigure(solved.figure, at.stillWorking()); })
            .map([&] {
                std::for_each(task + 1, passages.end(), [&](const Passage& later) { web.addPassage(later); });
            });
    });
}

/// The step reads as it does in the window before a control is moved. Its answer and its solution are folded
/// away.
Result<void> addWebStep(WebPage& web, const HandoutStep& at)
{
    const Reveal reveal = std::min(at.mostRevealed(), Reveal::Answers);
    Reader in;
    const StepStill still = in.take(at.still(reveal));
    bool hasFigure = false;
    const auto addOnce = [&](const Figure& figure) {
        return std::exchange(hasFigure, true) ? Result<void>() : web.addFigure(figure, at.stillWorking());
    };
    web.startSection(at.page().heading);
    Result<void> added;
    for (const Passage& passage : in.take(at.passages(reveal))) {
        if (passage.kind == Block::Kind::Task || passage.kind == Block::Kind::Remember ||
            passage.kind == Block::Kind::Reading)
            added = added.and_then([&] { return addOnce(still.figure); });
        const bool isFolded = passage.kind == Block::Kind::Question && reveal != Reveal::Nothing;
        if (isFolded && isWorthSeeingAtStart(at.step()))
            added = added.and_then([&] { return at.still(Reveal::Nothing); })
                        .and_then([&](const StepStill& start) {
                            return web.addFigure(start.figure, at.stillWorking());
                        });
        if (isFolded)
            web.addParts(questionParts(at.step(), at.page(), still.state, {}, currentTranslator()));
        else
            web.addPassage(passage);
        if (passage.kind == Block::Kind::Task && at.mostRevealed() == Reveal::Solutions) {
            added = added.and_then([&] { return addWebSolution(web, at); });
            break;
        }
    }
    return in.finish(still.figure).and_then([&](const Figure& figure) {
        return added.and_then([&] { return addOnce(figure); });
    });
}

Result<QByteArray> handoutPage(const HandoutRequest& request, Typesetter& typesetter,
                               const Progress& progress)
{
    std::optional<WebPage> web;
    const auto add = [&](const HandoutStep& at) {
        if (!web) {
            web.emplace(at.handoutTitle(), typesetter);
            if (request.lessons.size() > 1)
                web->startChapter(at.handoutTitle().toStdString(), false);
        }
        if (at.index == 0) {
            web->startChapter(at.lessonTitle().toStdString(), true);
            web->addPassage({.markdown = at.lesson.in(currentLanguage()).summary});
        }
        return addWebStep(*web, at);
    };
    return forEachStep(request, progress, add).and_then([&] { return web ? web->finish() : QByteArray(); });
}

} // namespace

Result<void> saveHandout(const HandoutRequest& request, const QString& path, Typesetter& typesetter,
                         const Progress& progress)
{
    if (isFolderPath(path))
        return saveStepFigures(request, path, typesetter, progress);
    if (!path.endsWith(".pdf", Qt::CaseInsensitive) && !isWebPagePath(path))
        return failure(
            phrase("A lesson goes to a file that ends in .pdf or .html, or to a folder that ends in /.")
                .at({path.toStdString()}));
    return (isWebPagePath(path) ? handoutPage : handoutPdf)(request, typesetter, progress)
        .and_then([&](const QByteArray& bytes) { return writeFile(path, bytes); });
}

} // namespace dtlab
