#pragma once

#include "core/base/timeline.h"
#include "core/equations/plan.h"

#include <QPolygonF>

#include <deque>

namespace dtlab {

/// Follows one trial through playback, and says where the points of its animation are.
class Puppet {
public:
    Puppet(const Plan& plan, const Trial& trial);

    /// Returns false if the time is so far off that it needs another call to get there.
    bool moveTo(double time);
    /// Between two steps, on the straight line that the charts draw.
    const QPolygonF& pose() const { return pose_; }
    /// The poses at the last steps, oldest first.
    const std::deque<QPolygonF>& tail() const { return tail_; }
    bool hasStopped() const { return stopped_; }

private:
    QPolygonF poseAt(const Row& row);

    Timeline<Run> timeline_;
    Evaluator<double> probe_;
    double tailLength_;
    Row before_;
    QPolygonF pose_;
    std::deque<QPolygonF> tail_;
    std::deque<double> tailTimes_;
    bool stopped_ = false;
};

} // namespace dtlab
