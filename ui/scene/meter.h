#pragma once

#include "ui/scene/scene_player.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// Readings of the world on screen, as it runs. A click on a reading charts it, and so do the arrow keys.
class Meter : public QWidget {
public:
    Meter(const Theme& theme, ScenePlayer& player);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    struct Cell {
        ChartKind kind;
        QString name;
        QString value;
        double share; ///< Of the width.
    };

    std::vector<Cell> cells() const;

    Theme theme_;
    ScenePlayer& player_;
};

} // namespace dtlab
