#include "core/charts/thinning.h"

#include <algorithm>
#include <utility>

namespace dtlab {

void Envelope::Stretch::include(const Point& point)
{
    if (point.y < low.y || low.isGap())
        low = point;
    if (point.y > high.y || high.isGap())
        high = point;
}

void Envelope::add(const Point& point)
{
    last_ = point;
    if (roomInLast_ > 0) {
        --roomInLast_;
        stretches_.back().include(point);
        return;
    }
    if (stretches_.empty())
        first_ = point;
    if (stretches_.size() == mostStretches_) {
        for (std::size_t i = 0; i < mostStretches_ / 2; ++i) {
            stretches_[i] = stretches_[2 * i];
            stretches_[i].include(stretches_[2 * i + 1].low);
            stretches_[i].include(stretches_[2 * i + 1].high);
        }
        stretches_.resize(mostStretches_ / 2);
        stretchLength_ *= 2;
    }
    stretches_.push_back({point, point});
    roomInLast_ = stretchLength_ - 1;
}

std::vector<Point> Envelope::points() const
{
    if (stretches_.empty())
        return {};
    std::vector<Point> points{first_};
    const auto append = [&](const Point& point) {
        if (point.time > points.back().time)
            points.push_back(point);
    };
    for (const auto& [low, high] : stretches_) {
        append(low.time < high.time ? low : high);
        append(low.time < high.time ? high : low);
    }
    append(last_);
    return points;
}

void PathThinner::add(const Point& point)
{
    if (point.isGap())
        return;
    last_ = point;
    x_ = {std::min(x_.min, point.x), std::max(x_.max, point.x)};
    y_ = {std::min(y_.min, point.y), std::max(y_.max, point.y)};

    // Moves too small to see are merged, which alone makes room for a short path of tiny steps.
    constexpr double visible = 1.0 / 300;
    if (points_.size() >= budget_ / 6 && std::abs(point.x - anchor_.x) <= visible * x_.span() &&
        std::abs(point.y - anchor_.y) <= visible * y_.span()) {
        complete_ = false;
        return;
    }
    const Point from = std::exchange(anchor_, point);
    if (points_.size() < budget_) {
        points_.push_back(point);
        return;
    }
    if (cell_.x == 0 || points_.size() >= 3 * budget_)
        coarsen();
    addIfNew(from, point);
}

void PathThinner::coarsen()
{
    complete_ = false;
    const std::vector<Point> tail(points_.begin() + static_cast<std::ptrdiff_t>(budget_), points_.end());
    do {
        cells_ /= 1.5;
        cell_ = {std::max(x_.span() / cells_, 1e-300), std::max(y_.span() / cells_, 1e-300)};
        visited_.clear();
        points_.resize(budget_);
        for (const Point& point : points_)
            reachesNewGround(point);
        for (std::size_t i = 0; i < tail.size(); ++i)
            if (const Point from = i == 0 ? points_.back() : tail[i - 1]; !from.isGap() && !tail[i].isGap())
                addIfNew(from, tail[i]);
    } while (points_.size() > 2 * budget_);
}

void PathThinner::addIfNew(const Point& from, const Point& to)
{
    if (!reachesNewGround(to))
        return;
    if (points_.back().time != from.time)
        points_.insert(points_.end(), {{gap.x, gap.y, from.time}, from});
    points_.push_back(to);
}

bool PathThinner::reachesNewGround(const Point& point)
{
    const auto index = [](double value) {
        return static_cast<std::uint32_t>(std::clamp(value, -1e9, 1e9) + 2e9);
    };
    return visited_.insert(std::uint64_t{index(point.x / cell_.x)} << 32 | index(point.y / cell_.y)).second;
}

std::vector<Point> PathThinner::points() const
{
    std::vector<Point> points = points_;
    if (!points.empty() && points.back().time != last_.time) {
        if (points.back().time != anchor_.time)
            points.push_back({gap.x, gap.y, last_.time});
        points.push_back(last_);
    }
    return points;
}

} // namespace dtlab
