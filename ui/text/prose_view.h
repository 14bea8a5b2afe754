#pragma once

#include "lessons/guide/glossary.h"
#include "ui/text/markdown.h"

#include <QTextCursor>
#include <QWidget>

#include <set>

namespace dtlab {

/// Shows a MarkdownDocument, as tall as its text needs. Tab stops at each term that it explains.
class ProseView : public QWidget {
    Q_OBJECT
public:
    ProseView(const Kit& kit, double fontSize, std::string markdown = {});

    void setText(std::string markdown);
    /// With none at all, {{ and }} are plain text.
    void setValues(const std::optional<Values>& values);
    /// Underlines each term of the glossary that is not yet in `explained`, and adds it there.
    void explainTerms(std::set<const GlossaryTerm*>& explained);
    QString plainText() const { return document_.toPlainText(); }

    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {120, heightForWidth(std::max(width(), 200))}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void refresh();
    void markTerms();
    void focusTerm(qsizetype index);
    const Mention* focusedMention() const;
    QTextCursor wordsOf(const Mention& mention) const;

    QColor ink_;
    QColor accent_;
    std::set<const GlossaryTerm*> terms_;
    std::vector<Mention> marked_; ///< The first mention of each, in order.
    qsizetype focused_ = 0;       ///< Among `marked_`, while this has the focus.
    std::string markdown_;
    std::optional<Values> values_ = Values();
    mutable MarkdownDocument document_;
};

} // namespace dtlab
