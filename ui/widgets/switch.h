#pragma once

#include "ui/style/theme.h"

#include <QCheckBox>

namespace dtlab {

/// A check box that looks like what it is here: something that takes effect at once.
class Switch : public QCheckBox {
public:
    Switch(Theme theme, const QString& text);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool hitButton(const QPoint& point) const override { return rect().contains(point); }

private:
    Theme theme_;
};

} // namespace dtlab
