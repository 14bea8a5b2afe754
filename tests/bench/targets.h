#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

namespace dtlab {

using Workload = std::function<void(benchmark::State&)>;

/// A promise about speed: our time, or its ratio to a peer's in the same run, is at most `most`.
struct Target {
    std::string what;
    Workload ours;
    std::string peerName; ///< Without a peer, `most` is in milliseconds.
    Workload peer;
    double most = 0;
};

std::vector<Target> stepperTargets();
std::vector<Target> stiffTargets();
std::vector<Target> engineTargets();
std::vector<Target> logTargets();
std::vector<Target> windowTargets();
std::vector<Target> outsideTargets();

/// Qt's name for a display that does not exist, as a file in this folder describes it.
inline std::string offscreenPlatform(const std::string& screen)
{
    return "offscreen:configfile=" DTLAB_SOURCE "/tests/bench/" + screen;
}

/// The 95th percentile.
double slowestOfTwenty(std::vector<double> times);
/// In ms, over all the scenes in which the learner's engine runs.
double slowestStepOfLessonsEngine();

/// Frames, start-up and memory of the whole window. Each runs in a process of its own, which calls
/// measureLecture().
void printLectureTargets(const std::string& words);
double measureLecture(const std::string& name);

/// A table of how still things stand, beside Bullet.
void printAccuracy();

} // namespace dtlab
