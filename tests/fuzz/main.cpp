#include "tests/support/parsers.h"

#include <cstdio>
#include <cstdlib>
#include <tuple>

// For libFuzzer, which fixes these names. tests/fuzz/run starts it.
// NOLINTBEGIN(readability-identifier-naming)

namespace {

const dtlab::ParserTrial& chosenTrial()
{
    static const std::vector<dtlab::ParserTrial> all = dtlab::parserTrials();
    const QString name = qEnvironmentVariable("DTLAB_PARSER");
    for (const dtlab::ParserTrial& trial : all)
        if (name == trial.name)
            return trial;
    for (const dtlab::ParserTrial& trial : all)
        std::puts(trial.name);
    std::exit(name.isEmpty() ? EXIT_SUCCESS : EXIT_FAILURE);
}

} // namespace

/// Puts the parser's samples into the corpus, which is the last argument.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv)
{
    const std::vector<std::string> samples = chosenTrial().samples();
    const QDir corpus((*argv)[*argc - 1]);
    for (std::size_t i = 0; i < samples.size() && corpus.exists(); ++i)
        std::ignore = dtlab::writeFile(corpus.filePath(QString("sample-%1").arg(i)),
                                       QByteArray::fromStdString(samples[i]));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
    static const dtlab::ParserTrial& trial = chosenTrial();
    dtlab::tryParser(trial, {bytes, size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
