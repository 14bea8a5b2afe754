#pragma once

#include "lessons/model/sources.h"
#include "ui/style/theme.h"

#include <QAbstractButton>
#include <QTextDocument>

class QLabel;

namespace dtlab {

/// A few lines of the program's real source. A click opens the whole file.
class SourceView : public QAbstractButton {
public:
    SourceView(Theme theme, SourceExcerpt source);

    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {200, heightForWidth(std::max(width(), 200))}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Enter follows it, as it does any link.
    void keyPressEvent(QKeyEvent* event) override;

private:
    Theme theme_;
    SourceExcerpt source_;
    mutable QTextDocument document_;
};

/// A link to each type and function that the excerpt uses, which opens its file at its definition.
QLabel* makeDefinitionLinks(const Theme& theme, const SourceExcerpt& source);

} // namespace dtlab
