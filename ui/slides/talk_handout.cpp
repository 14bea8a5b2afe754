#include "ui/slides/talk_handout.h"

#include "lessons/files/user_files.h"
#include "ui/export/web/web_page.h"
#include "ui/slides/slide_picture.h"
#include "ui/slides/slide_still.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"
#include "ui/text/pdf_pages.h"

namespace dtlab {
namespace {

using SlideSink =
    std::function<Result<void>(const Slide&, const StepStill&, const QString& place, const Progress&)>;

Result<void> forEachSlide(const Talk& talk, bool withAnswers, const Progress& progress, const SlideSink& sink)
{
    for (std::size_t index = 0; index < talk.size(); ++index) {
        const Progress share = partOf(progress, index, talk.size());
        const Result<void> taken =
            stillOf(talk[index], withAnswers, partOf(share, 0, 2)).and_then([&](const StepStill& still) {
                return sink(talk[index], still, QString("%1 / %2").arg(index + 1).arg(talk.size()),
                            partOf(share, 1, 2));
            });
        if (!share(1))
            return failure(stoppedByUser());
        if (!taken)
            return failure(
                phrase("Slide %1: %2").arg(index + 1).arg(taken.error()).at(taken.error().place()));
    }
    return {};
}

QString titleOfTalk(const Talk& talk)
{
    return withoutTex(QString::fromStdString(talk.front().heading(currentLanguage())));
}

Result<QByteArray> talkPdf(const Talk& talk, bool withAnswers, Typesetter& typesetter,
                           const Progress& progress)
{
    Kit kit{themes().front(), &typesetter, true};
    kit.theme.forPdf = true;
    PdfPages pages(titleOfTalk(talk), wideSlide.width(), 0,
                   QPageSize(wideSlide / 96, QPageSize::Inch, {}, QPageSize::ExactMatch));
    return forEachSlide(
               talk, withAnswers, progress,
               [&](const Slide& slide, const StepStill& still, const QString& place, const Progress&) {
                   if (&slide != &talk.front())
                       pages.turn();
                   paintStill(pages.painter(), kit, slide, still, withAnswers, place);
                   return Result<void>();
               })
        .map([&] { return pages.finish(); });
}

Result<QByteArray> talkPage(const Talk& talk, bool withAnswers, Typesetter& typesetter,
                            const Progress& progress)
{
    WebPage page(titleOfTalk(talk), typesetter);
    const auto add = [&](const Slide& slide, const StepStill& still, const QString& place,
                         const Progress& share) {
        const std::string heading = slide.heading(currentLanguage());
        if (slide.isCover(currentLanguage()))
            page.startChapter(heading, slide.source != 0);
        else
            page.startSection(heading, place);
        const std::vector<SlidePart> parts = partsOnPaper(slide, still.state, withAnswers);
        const auto addPicture = [&] {
            return slide.picture.isEmpty()
                       ? Result<void>()
                       : slidePicture(slide.picture).map([&](const QImage& picture) {
                             page.addPicture(picture, slide.caption.empty() ? QString::fromStdString(heading)
                                                                            : worded(slide.caption));
                         });
        };
        // A picture may be what a question is about, while an experiment gives its answer.
        const bool asks = std::ranges::count(parts, SlidePart::Kind::Question, &SlidePart::kind) > 0;
        const auto addStart = [&] {
            if (!withAnswers || !slide.lesson || !isWorthSeeingAtStart(slide.lesson->steps[slide.step]))
                return Result<void>();
            return stillOf(slide, false).and_then([&](const StepStill& start) {
                return page.addFigure(start.figure, {});
            });
        };
        return (asks ? addPicture().and_then(addStart) : Result<void>())
            .map([&] { page.addParts(parts); })
            .and_then([&] { return asks ? Result<void>() : addPicture(); })
            .and_then([&] { return page.addFigure(still.figure, share); })
            .map([&] { page.addCaption(worded(slide.caption).toStdString()); });
    };
    return forEachSlide(talk, withAnswers, progress, add).and_then([&] { return page.finish(); });
}

} // namespace

Result<void> saveTalkHandout(const Talk& talk, bool withAnswers, const QString& path, Typesetter& typesetter,
                             const Progress& progress)
{
    const bool isPdf = path.endsWith(".pdf", Qt::CaseInsensitive);
    if (!isPdf && !isWebPagePath(path))
        return failure(phrase("A talk goes to a file that ends in .pdf or .html.").at({path.toStdString()}));
    for (const Slide& slide : talk)
        if (const Result<QImage> picture = slidePicture(slide.picture); !slide.flaw.empty() || !picture)
            return failure(phrase("Slide %1: %2")
                               .arg(&slide - talk.data() + 1)
                               .arg(slide.flaw.empty() ? picture.error() : slide.flaw)
                               .at(slide.flaw.place()));
    return (isPdf ? talkPdf : talkPage)(talk, withAnswers, typesetter, progress)
        .and_then([&](const QByteArray& bytes) { return writeFile(path, bytes); });
}

} // namespace dtlab
