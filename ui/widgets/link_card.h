#pragma once

#include "ui/style/theme.h"

#include <QAbstractButton>

class QVBoxLayout;

namespace dtlab {

/// A title over a few quiet words, which leads somewhere.
class LinkCard : public QAbstractButton {
public:
    LinkCard(Theme theme, const QString& title, const QString& words);

    /// For adding more under the words.
    QVBoxLayout& column() { return *column_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Enter follows it, as it does any link.
    void keyPressEvent(QKeyEvent* event) override;

private:
    Theme theme_;
    QVBoxLayout* column_;
};

} // namespace dtlab
