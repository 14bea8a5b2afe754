#pragma once

#include "ui/text/markdown.h"

#include <QWidget>

namespace dtlab {

/// Shows a MarkdownDocument, as tall as its text needs.
class ProseView : public QWidget {
public:
    ProseView(const Kit& kit, double fontSize, std::string markdown = {});

    void setText(std::string markdown);
    void setValues(const Values& values);
    QString plainText() const { return document_.toPlainText(); }

    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {200, heightForWidth(std::max(width(), 200))}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    QColor ink_;
    std::string markdown_;
    Values values_;
    mutable MarkdownDocument document_;
};

} // namespace dtlab
