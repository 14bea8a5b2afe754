#pragma once

#include "ui/present/presentation.h"
#include "ui/slides/slide_sheet.h"

#include <QWidget>

namespace dtlab {

class StepPane;

/// What the room sees: the slide's sheet, with the live pane in the room that it leaves.
class RoomView : public QWidget {
public:
    RoomView(Kit kit, Presentation& presentation);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    /// A click on a choice is the room's vote.
    void mousePressEvent(QMouseEvent* event) override;

private:
    void showSlide();
    void prepareSlidesAhead();
    QString placeText() const;

    Kit kit_;
    Presentation& presentation_;
    std::optional<SlideSheet> sheet_;
    QPixmap drawn_; ///< The sheet, which need not be set again for each frame of the pane.
    StepPane* pane_ = nullptr;
    int preparedFrom_ = -1;
};

/// Zoomed so that type takes the same share of any screen. On a wide one, a tick's label is a forty-eighth of
/// its height.
Theme themeForRoom(const Theme& chosen, QSize screen, double textSize = 1);

} // namespace dtlab
