#pragma once

#include "ui/export/figure.h"
#include "ui/playback/playback.h"

#include <QWidget>

namespace dtlab {

/// One of the window's tabs. Whatever it shows can be played and exported.
class Screen : public QWidget {
    Q_OBJECT

public:
    Screen();

    virtual Playback& playback() = 0;
    /// Nothing until the first run has finished.
    virtual std::optional<Figure> figure() const = 0;
    /// What is on show. It fails where that is a secret.
    virtual Result<Experiment> experiment() const = 0;

    /// Keeps the style and the axes of a figure that has been exported.
    virtual void keepFigure(const Experiment& /*exported*/) {}

signals:
    /// `chart` counts among the figure's.
    void exportRequested(int chart);

protected:
    /// Puts a panel beside the main pane, with a divider that can be dragged.
    void setPanes(QWidget* left, QWidget* right, int leftShare, int rightShare);
    /// Keys that no control wanted work the playback. Ctrl+F1 shows the tip of the control that has the
    /// focus.
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
};

} // namespace dtlab
