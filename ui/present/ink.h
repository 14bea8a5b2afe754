#pragma once

#include "ui/present/presentation.h"

#include <QWidget>

namespace dtlab {

/// The pen and the pointer. Their places are shares of the room's width and height, so that the same ink
/// shows on both displays. Each slide keeps what has been drawn on it until the talk is started afresh.
class Ink : public QObject {
    Q_OBJECT

public:
    enum class Tool { None, Pen, Pointer };

    explicit Ink(const Presentation& presentation);

    Tool tool() const { return tool_; }
    /// Takes it up, or lays it down if it is in hand.
    void toggle(Tool tool);
    void erase();

    /// The mouse is here. With its button down, the pen draws.
    void moveTo(std::optional<QPointF> place, bool isDown);
    /// Whether there is anything to paint.
    bool isInUse() const;
    void paint(QPainter& painter, QSizeF room) const;

signals:
    void changed();

private:
    bool isSlideOnShow() const { return !presentation_.isBlank() && !presentation_.isOver(); }

    const Presentation& presentation_;
    Tool tool_ = Tool::None;
    std::optional<QPointF> mouse_;
    bool isDrawing_ = false;
    std::map<int, std::vector<QPolygonF>> strokes_; ///< By the index of the slide.
};

/// A clear sheet over the whole of `under`, which shows the ink, and takes the mouse while a tool is in hand.
void coverWithInk(QWidget* under, Ink& ink);

} // namespace dtlab
