#pragma once

#include "ui/export/step_figure.h"
#include "ui/text/kit.h"
#include "ui/text/pdf_pages.h"

class QTextDocument;

namespace dtlab {

/// Sets lessons on A4 pages, each from the top of a new one.
class HandoutPages {
public:
    HandoutPages(const QString& title, Typesetter& typesetter);

    void startLesson(const QString& title, const std::string& summary);
    /// A figure with no charts is left out.
    void addStep(const QString& heading, const std::vector<Passage>& passages, Figure figure);
    QByteArray finish();

private:
    /// Something that is not split between pages. If it is taller than one, it shrinks.
    using Box = Inset;

    Box headingBox(const QString& text, double size) const;
    Box textBox(const std::shared_ptr<QTextDocument>& document, const QString& label,
                const QColor& fill) const;
    Box passageBox(const Passage& passage) const;

    void makeRoom(double height);
    void place(const Box& box);
    void paintFoot();

    Kit kit_;
    PdfPages pages_;
    QString lesson_;
    int page_ = 1;
    double top_ = 0;
};

} // namespace dtlab
