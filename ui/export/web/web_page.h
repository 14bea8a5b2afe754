#pragma once

#include "lessons/model/transcript.h"
#include "lessons/talk/slide_text.h"
#include "ui/export/figure.h"
#include "ui/export/web/svg_canvas.h"
#include "ui/text/kit.h"

namespace dtlab {

/// One HTML file that holds all it needs, for a talk or for lessons. Its styles and its script are in
/// resources/handout.html.
class WebPage {
public:
    WebPage(QString title, Typesetter& typesetter);

    /// A lesson, or a part of a talk. Where several are `listed`, the page begins with their contents.
    void startChapter(const std::string& heading, bool listed);
    /// A step, or a slide.
    void startSection(const std::string& heading, const QString& place = {});

    /// From the answer to a question on, the rest of the section stays folded until the reader has answered.
    void addParts(const std::vector<SlidePart>& parts);
    void addPassage(const Passage& passage);
    void addPicture(const QImage& picture, const QString& description);
    /// One with no charts is left out.
    Result<void> addFigure(const Figure& figure, const Progress& progress);
    void addCaption(const std::string& words);
    /// What is added from here on shows at a click on `summary`, up to the end of the section.
    void startFold(const QString& summary);

    Result<QByteArray> finish();

private:
    QString prose(const std::string& markdown, const std::optional<Values>& values, bool isInline = false);
    void addQuestion(std::span<const SlidePart> parts);
    void endSection();

    QString title_;
    Kit kit_;
    SvgStock stock_;
    QString body_;
    QStringList contents_;
    qsizetype contentsAt_ = 0; ///< In `body_`: before the first chapter that is listed.
    int folds_ = 0;
    bool inSection_ = false;
};

bool isWebPagePath(const QString& path);

} // namespace dtlab
