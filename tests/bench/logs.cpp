#include "core/logs/trajectory.h"
#include "lessons/files/user_files.h"
#include "tests/bench/targets.h"
#include "tests/support/experiments.h"

#include <QTemporaryDir>

#include <fmt/format.h>

namespace dtlab {
namespace {

/// From the file on disk to columns of t, x and v.
void loadAMillionRows(benchmark::State& timing)
{
    std::string text = "t,x,v\n";
    for (int n = 0; n < 1'000'000; ++n)
        text += fmt::format("{:.6f},{:.6f},{:.6f}\n", n / 60.0, std::cos(n / 60.0), -std::sin(n / 60.0));
    const QTemporaryDir folder;
    writeFile(folder.filePath("log.csv"), QByteArray::fromStdString(text));
    for ([[maybe_unused]] auto round : timing) {
        const LogTable table = must(readLogFile(folder.filePath("log.csv")));
        benchmark::DoNotOptimize(must(trajectoryOf(table, must(guessColumns(table)))).size());
    }
}

} // namespace

std::vector<Target> logTargets()
{
    return {{.what = "Loading a log of a million rows", .ours = loadAMillionRows, .most = 2000}};
}

} // namespace dtlab
