#pragma once

#include "ui/charts/chart_grid.h"
#include "ui/equations/equation_session.h"

class QLabel;
class QVBoxLayout;

namespace dtlab {

class AnimationView;
class TransportBar;

/// An EquationSession on show: the animation, the charts, and the transport.
class EquationPane : public QWidget {
    Q_OBJECT

public:
    /// In a lesson the start cannot be dragged, and the text takes the place of caveats about the methods.
    EquationPane(const Kit& kit, EquationSession& session, bool inLab);

    ChartGrid& charts() { return *charts_; }
    /// Between the charts and the transport.
    QVBoxLayout& controls() { return *controls_; }
    void setAnimated(bool animated);

private:
    void showStudy();
    void showRemarks();

    EquationSession& session_;
    AnimationView* animation_;
    ChartGrid* charts_;
    QLabel* remarks_;
    QVBoxLayout* controls_;
    TransportBar* transport_;
    bool inLab_;
    bool animated_ = true;
};

} // namespace dtlab
