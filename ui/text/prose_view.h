#pragma once

#include "lessons/guide/glossary.h"
#include "ui/text/markdown.h"

#include <QWidget>

#include <set>

namespace dtlab {

/// Shows a MarkdownDocument, as tall as its text needs.
class ProseView : public QWidget {
public:
    ProseView(const Kit& kit, double fontSize, std::string markdown = {});

    void setText(std::string markdown);
    void setValues(const Values& values);
    /// Underlines each term of the glossary that is not yet in `explained`, and adds it there.
    void explainTerms(std::set<const GlossaryTerm*>& explained);
    QString plainText() const { return document_.toPlainText(); }

    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {120, heightForWidth(std::max(width(), 200))}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void refresh();
    void markTerms();

    QColor ink_;
    QColor accent_;
    std::set<const GlossaryTerm*> terms_;
    std::string markdown_;
    Values values_;
    mutable MarkdownDocument document_;
};

} // namespace dtlab
