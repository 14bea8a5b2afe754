#pragma once

#include "ui/document/history.h"
#include "ui/export/figure_painter.h"
#include "ui/text/kit.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QLineEdit;
class QToolButton;

namespace dtlab {

/// Shows a figure as it will be saved, and lets the mouse put annotations on it, move them and remove them.
class FigurePreview : public QWidget {
    Q_OBJECT

public:
    explicit FigurePreview(Kit kit);

    Result<void> showFigure(const Figure& figure);
    void showTrouble(const Message& trouble);
    /// Where a point of a chart is on the picture, which is the child called "Preview".
    QPointF pixelOf(ChartKind chart, const Point& point) const;

signals:
    void annotated(dtlab::ChartKind chart, const std::vector<dtlab::ChartAnnotation>& annotations);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Held {
        std::size_t panel = 0;
        Annotations::Grip grip;
        QPointF offset; ///< From the mouse to the point that it moves.
    };

    QLayout* makeTools();
    void press(QPointF pixel);
    void dragTo(QPointF pixel);
    void release();
    void removeChosen();
    /// Null while none is chosen.
    ChartAnnotation* chosen();
    /// Tells the form of a change to the annotations of the chart that is held.
    void announce(const std::string& source = {});
    void undo();
    void typePlace(const QString& typed);
    Result<void> redraw();

    Kit kit_;
    QLabel* picture_;
    QButtonGroup* tools_;
    QLineEdit* words_;
    QLineEdit* place_;
    QToolButton* remove_;
    Figure figure_;
    std::vector<Panel> panels_;
    QTransform sheetToPicture_;
    std::optional<Held> held_; ///< It stays chosen when the mouse lets go.
    bool isDragging_ = false;
    std::map<ChartKind, ChartWords> announced_;
    History<std::map<ChartKind, ChartWords>> history_{200, 1000};
};

} // namespace dtlab
