#pragma once

#include "core/charts/chart.h"

#include <unordered_set>

// A run may take a billion steps, and a chart has room for a few thousand. Both classes here
// keep every point while there are few, and use bounded memory after that.

namespace dtlab {

/// Thins a curve against time. It keeps the lowest and the highest point of each stretch,
/// so that no peak is lost.
class Envelope {
public:
    Envelope() = default;
    explicit Envelope(std::size_t mostStretches) : mostStretches_(mostStretches / 2 * 2) {}

    void add(const Point& point);
    std::vector<Point> points() const;
    bool isComplete() const { return stretchLength_ == 1; }

private:
    struct Stretch {
        Point low;
        Point high;

        void include(const Point& point);
    };

    std::size_t mostStretches_ = 4096; ///< Even, since they are merged in pairs.
    std::vector<Stretch> stretches_;
    std::int64_t stretchLength_ = 1;
    std::int64_t roomInLast_ = 0;
    Point first_;
    Point last_;
};

/// Thins a path in a plane. Joining every hundredth point of an orbit would draw chords that the orbit
/// never took. So once there are many, it keeps only the steps that reach new ground, and leaves gaps.
class PathThinner {
public:
    explicit PathThinner(std::size_t budget = 12'000) : budget_(budget) {}

    void add(const Point& point);
    std::vector<Point> points() const;
    bool isComplete() const { return complete_; }

private:
    bool reachesNewGround(const Point& point);
    void addIfNew(const Point& from, const Point& to);
    void coarsen();

    std::size_t budget_;
    std::vector<Point> points_;
    Point last_ = gap;   ///< The last point offered.
    Point anchor_ = gap; ///< The last point far enough from its predecessor to count.
    bool complete_ = true;
    Range x_{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    Range y_ = x_;
    double cells_ = 1024; ///< Across the extent that the path had when the grid was laid.
    Point cell_;
    std::unordered_set<std::uint64_t> visited_;
};

} // namespace dtlab
