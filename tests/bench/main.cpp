#include "tests/bench/targets.h"

#include <QApplication>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace dtlab {
namespace {

/// Keeps each workload's fastest round: whatever else the machine does can only add time.
class Fastest : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override
    {
        for (const Run& run : runs) {
            double& best = milliseconds.try_emplace(run.run_name.function_name, INFINITY).first->second;
            best = std::min(best, run.GetAdjustedRealTime());
        }
    }

    std::map<std::string, double> milliseconds;
};

void enlist(const std::string& name, const Workload& workload)
{
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
    benchmark::RegisterBenchmark(name.c_str(), workload)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime()
        ->MinTime(0.2);
}

void report(const Target& target)
{
    constexpr int rounds = 5;
    benchmark::ClearRegisteredBenchmarks();
    enlist("ours", target.ours);
    if (target.peer)
        enlist("peer", target.peer);
    // The two take turns, so that a slow spell of the machine hits both.
    Fastest fastest;
    for (int round = 0; round < rounds; ++round)
        benchmark::RunSpecifiedBenchmarks(&fastest);

    const double ours = fastest.milliseconds["ours"];
    const double peer = fastest.milliseconds["peer"];
    const double figure = target.peer ? ours / peer : ours;
    const std::string unit = target.peer ? "×" : " ms";
    fmt::print("| {} | {:.{}g} ms | {} | {} | ≤ {}{} | {} |\n", target.what, ours, ours < 999 ? 3 : 4,
               target.peer ? fmt::format("{}: {:.{}g} ms", target.peerName, peer, peer < 999 ? 3 : 4) : "",
               target.peer ? fmt::format("{:.2f}×", figure) : "", target.most, unit,
               figure <= target.most ? "met" : "MISSED");
    std::fflush(stdout);
}

} // namespace
} // namespace dtlab

/// Usage: benchmarks [WORDS], to run only the targets whose names contain them.
int main(int argc, char** argv)
{
    using namespace dtlab;
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", offscreenPlatform("screen.json").c_str());
    const QApplication application(argc, argv);
    const std::string words = QApplication::arguments().value(1).toStdString();

    if (words == "--measure") {
        fmt::print("{}", measureLecture(QApplication::arguments().value(2).toStdString()));
        return 0;
    }
    std::puts("| Work | dtlab | Beside | Ratio | Target | |\n|---|---|---|---|---|---|");
    for (const auto& group :
         {stepperTargets, stiffTargets, engineTargets, logTargets, windowTargets, outsideTargets})
        for (const Target& target : group())
            if (target.what.find(words) != std::string::npos)
                report(target);
    printLectureTargets(words);
    if (std::string("Accuracy").find(words) != std::string::npos)
        printAccuracy();
}
