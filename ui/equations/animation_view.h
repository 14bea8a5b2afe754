#pragma once

#include "core/charts/study.h"
#include "ui/equations/puppet.h"
#include "ui/style/theme.h"
#include "ui/widgets/side_work.h"

#include <QWidget>

namespace dtlab {

/// The system in motion: one copy for each method, over a ghost of the true solution.
class AnimationView : public QWidget {
    Q_OBJECT

public:
    explicit AnimationView(Theme theme);

    void setStudy(std::shared_ptr<const Study> study);
    void setTime(double time);
    /// The part of the system's space over which its mass can be pulled; nothing if it cannot be.
    void setReach(const std::optional<QRectF>& reach);
    QSize sizeHint() const override;

signals:
    void pulled(QPointF to, bool isReleased);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void startCatchingUp();
    /// Where a copy's name and its picture go.
    std::pair<QRectF, QRectF> placeOf(int index, double nameWidth) const;
    int copies() const;
    /// With room for the reach, and so the same wherever the mass is pulled.
    QRectF shownWorld() const;
    void pull(const QMouseEvent& event, bool isReleased);

    Theme theme_;
    std::shared_ptr<const Study> study_;
    std::vector<Puppet> puppets_;
    std::optional<Puppet> truth_;
    QRectF world_;
    std::optional<QRectF> reach_;
    std::vector<QTransform> toWorld_; ///< For each copy as it was last drawn, from pixels.
    std::vector<QRectF> cells_;
    std::optional<std::size_t> pulledCopy_;
    double time_ = 0;
    SideWork catchingUp_; ///< It uses the study and the puppets.
};

} // namespace dtlab
