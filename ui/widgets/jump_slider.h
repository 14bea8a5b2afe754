#pragma once

#include <QMouseEvent>
#include <QSlider>
#include <QStyle>

namespace dtlab {

/// A slider whose handle comes to where it is clicked, and that lets the wheel scroll the page.
class JumpSlider : public QSlider {
public:
    JumpSlider(const QString& name, int positions) : QSlider(Qt::Horizontal)
    {
        setAccessibleName(name);
        setRange(0, positions);
        setFocusPolicy(Qt::StrongFocus);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override
    {
        constexpr int handle = 16;
        if (event->button() == Qt::LeftButton)
            setValue(QStyle::sliderValueFromPosition(
                minimum(), maximum(), event->position().toPoint().x() - handle / 2, width() - handle));
        QSlider::mousePressEvent(event);
    }

    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace dtlab
