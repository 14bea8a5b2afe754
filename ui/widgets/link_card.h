#pragma once

#include "ui/style/theme.h"

#include <QAbstractButton>

namespace dtlab {

/// A title over a few quiet words, which leads somewhere. More can be added to its layout.
class LinkCard : public QAbstractButton {
public:
    LinkCard(Theme theme, const QString& title, const QString& words);

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Enter follows it, as it does any link.
    void keyPressEvent(QKeyEvent* event) override;

private:
    Theme theme_;
};

} // namespace dtlab
