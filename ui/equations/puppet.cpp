#include "ui/equations/puppet.h"

#include <QElapsedTimer>

#include <algorithm>
#include <cmath>

namespace dtlab {

Puppet::Puppet(const Plan& plan, const Trial& trial)
    : timeline_(Run(trial), 16),
      probe_(plan.probeFor(*trial.system)),
      tailLength_(std::min(plan.length() / 6, 300 * trial.schedule.meanStep())),
      before_(timeline_.now().row())
{
}

bool Puppet::moveTo(double time)
{
    constexpr int budgetMs = 2;
    const auto run = [this]() -> const Run& { return timeline_.now(); };
    if (time < before_.elapsed || time > run().time() + tailLength_) {
        timeline_.approach(time - tailLength_);
        before_ = run().row();
        tail_.clear();
        tailTimes_.clear();
    }

    // A small system steps so fast that the clock is read only now and then.
    const std::int64_t stepsPerLook = before_.y.size() > 8 ? 1 : 64;
    QElapsedTimer clock;
    clock.start();
    bool arrived = true;
    while (run().time() < time && run().ending() == Ending::Running && arrived) {
        before_ = run().row();
        if (before_.elapsed > time - tailLength_) {
            tail_.push_back(poseAt(before_));
            tailTimes_.push_back(before_.elapsed);
        }
        timeline_.advance();
        arrived = run().steps() % stepsPerLook != 0 || clock.elapsed() < budgetMs;
    }
    for (; !tail_.empty() && (tailTimes_.front() < time - tailLength_ || tail_.size() > 400);
         tailTimes_.pop_front())
        tail_.pop_front();

    stopped_ = !run().trouble().empty() && time > run().time();
    const double span = run().time() - before_.elapsed;
    const double share = span > 0 ? std::clamp((time - before_.elapsed) / span, 0.0, 1.0) : 1;
    Row now = run().row();
    now.t = std::lerp(before_.t, now.t, share);
    for (std::size_t i = 0; i < now.y.size(); ++i)
        now.y[i] = std::lerp(before_.y[i], now.y[i], share);
    pose_ = poseAt(now);
    return arrived;
}

QPolygonF Puppet::poseAt(const Row& row)
{
    probe_.run(row.t, row.y);
    QPolygonF points;
    for (int output = ProbeFirstPoint; output < probe_.outputCount(); output += 2)
        points.append({probe_.output(output), probe_.output(output + 1)});
    return points;
}

} // namespace dtlab
