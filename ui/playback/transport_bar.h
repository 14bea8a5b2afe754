#pragma once

#include "ui/playback/playback.h"
#include "ui/style/theme.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace dtlab {

/// Play, pause, step, scrub and speed.
class TransportBar : public QWidget {
public:
    TransportBar(const Theme& theme, Playback& playback);
    void setTimeUnit(const QString& unit);

private:
    void showTime();
    void showState();

    Theme theme_;
    Playback& playback_;
    QString unit_ = "s";
    QToolButton* play_;
    QSlider* timeline_;
    QLabel* clock_;
    QComboBox* speed_;
};

} // namespace dtlab
