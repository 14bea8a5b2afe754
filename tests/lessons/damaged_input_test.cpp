#include "tests/support/experiments.h"
#include "tests/support/parsers.h"

#include <QRandomGenerator>

namespace dtlab {

namespace {

/// As a slip of the hand or a bad disk might leave it.
std::string damaged(std::string text, QRandomGenerator& dice)
{
    const std::vector<std::string> splinters{"",         "\n",
                                             "\"",       "'",
                                             "=",        "[",
                                             "]",        "{{",
                                             "}}",       "(",
                                             ",",        ";",
                                             "-",        "0",
                                             "9",        "e308",
                                             "e-320",    "nan",
                                             "#",        ":::",
                                             "$",        "²",
                                             "，",       "\xFF",
                                             "\xEF\xBB", std::string(1, '\0')};
    const auto upTo = [&](std::size_t most) { return dice.bounded(static_cast<quint32>(most) + 1); };
    for (quint32 slips = 1 + upTo(2); slips > 0; --slips) {
        const std::string splinter =
            upTo(3) == 0 ? text.substr(upTo(text.size()), upTo(40)) : splinters[upTo(splinters.size() - 1)];
        const std::size_t at = upTo(text.size());
        text.replace(at, upTo(30) == 0 ? std::string::npos : upTo(2), splinter);
    }
    return text;
}

} // namespace

class DamagedInputTest : public QObject {
    Q_OBJECT

private slots:
    void isReadOrRefusedWithAReason_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; const ParserTrial& trial : parserTrials())
            QTest::newRow(trial.name) << index++;
    }

    void isReadOrRefusedWithAReason()
    {
        QFETCH(int, index);
        const ParserTrial trial = parserTrials()[index];
        const std::vector<std::string> samples = trial.samples();
        QVERIFY(!samples.empty());
        for (const std::string& sample : samples)
            QVERIFY2(tryParser(trial, sample), qPrintable(mistakeIn(trial.read(sample))));

        constexpr int rounds = 1000;
        QRandomGenerator dice(1);
        int read = 0;
        for (int round = 0; round < rounds; ++round) {
            const std::string text = damaged(samples[round % samples.size()], dice);
            try {
                read += tryParser(trial, text) ? 1 : 0;
            } catch (const std::exception& broken) {
                QFAIL((broken.what() + ("\nFor this input:\n" + text)).c_str());
            }
        }
        QVERIFY(read > 0 && read < rounds); // Both ways out have been taken.
    }
};

const bool damagedInputTestRegistered = registerSuite<DamagedInputTest>("damaged_input");

} // namespace dtlab

#include "damaged_input_test.moc"
