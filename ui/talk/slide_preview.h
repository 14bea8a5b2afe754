#pragma once

#include "ui/present/presentation.h"
#include "ui/text/kit.h"

#include <QGraphicsView>

namespace dtlab {

/// The room's own view of a slide, laid out for a projector and scaled to fit.
class SlidePreview : public QGraphicsView {
public:
    /// It starts at the first slide, which `talk` must have.
    SlidePreview(Kit kit, Talk talk);
    ~SlidePreview() override;

    Presentation& presentation() { return presentation_; }
    /// In the projector's pixels.
    void setProjector(QSize size);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    Kit kit_;
    Presentation presentation_;
    QGraphicsScene scene_;
};

} // namespace dtlab
