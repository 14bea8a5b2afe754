#pragma once

#include "ui/present/presentation.h"
#include "ui/text/kit.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QScrollArea;

namespace dtlab {

class StepStage;

/// What the room sees: the stage, with only the step's caption, formula, question and task.
class RoomView : public QWidget {
public:
    RoomView(Kit kit, Presentation& presentation);

private:
    void showStep();
    QWidget* makeAside();
    void showPlace();

    Kit kit_;
    Presentation& presentation_;
    QLabel* caption_;
    QLabel* place_;
    QHBoxLayout* beside_; ///< The caption: for a formula that has no question or task to stand over.
    QScrollArea* aside_;
    StepStage* stage_;
    QWidget* content_;
};

} // namespace dtlab
