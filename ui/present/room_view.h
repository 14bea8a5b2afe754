#pragma once

#include "ui/present/presentation.h"
#include "ui/text/kit.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QScrollArea;

namespace dtlab {

class ProseView;
class StepPane;

/// What the room sees: the pane, with only the step's caption, formula, question and task, and what leads up
/// to the question.
class RoomView : public QWidget {
public:
    RoomView(Kit kit, Presentation& presentation);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showStep();
    void showCaption();
    void showLeadInIfItFits();
    QWidget* makeAside();
    void showPlace();

    Kit kit_;
    Presentation& presentation_;
    QLabel* caption_;
    QLabel* place_;
    QHBoxLayout* beside_; ///< The caption: for a formula that has no question or task to stand over.
    QScrollArea* aside_;
    ProseView* leadIn_ = nullptr;
    StepPane* pane_;
    QWidget* content_;
};

} // namespace dtlab
