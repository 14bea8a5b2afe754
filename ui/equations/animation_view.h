#pragma once

#include "core/charts/study.h"
#include "ui/equations/puppet.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// The system in motion: one copy for each method, over a ghost of the true solution.
class AnimationView : public QWidget {
public:
    explicit AnimationView(Theme theme);

    void setStudy(std::shared_ptr<const Study> study);
    void setTime(double time);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where a copy's name and its picture go.
    std::pair<QRectF, QRectF> placeOf(int index, double nameWidth) const;
    int copies() const;

    Theme theme_;
    std::shared_ptr<const Study> study_;
    std::vector<Puppet> puppets_;
    std::optional<Puppet> truth_;
    QRectF world_;
    double time_ = 0;
};

} // namespace dtlab
