#include "tests/app/program.h"

namespace dtlab {

class HardshipsTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    void refusesPastEachLimitInLittleMemory_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("limit");
        const auto row = [](const char* name, const QString& line, const QString& limit) {
            QTest::newRow(name) << line << limit;
        };
        row("characters", "dtlab run --equation \"y' = " + QString("y+").repeated(10'000) + "y\"", "20000");
        row("levels", "dtlab run --equation \"y' = " + QString(201, '(') + 'y' + QString(201, ')') + '"',
            "200");
        row("signs", "dtlab run --equation \"y' = " + QString(9000, '-') + "y\"", "200");
        row("variables", "dtlab run $(printf -- \"--equation y%d'=1 \" {1..513})", "512");
        row("steps", "dtlab run --system decay --steps 1000000001", "1000000000");
        row("duration", "dtlab run --scene stack --dt 1e-12", "steps");
        row("bodies", "yes '[[box]]' | head -n 5001 > a.toml; dtlab run a.toml", "5000");
        row("a file of bodies", "yes '[[box]]' | head -n 2000000 > a.toml; dtlab run a.toml", "at most");
        row("a file of numbers",
            "{ echo 'dt = ['; yes 1, | head -n 5000000; echo ']'; } > a.toml; dtlab run a.toml", "at most");
        row("a file of lines", "yes '' | head -n 16000000 > a.toml; echo x >> a.toml; dtlab run a.toml",
            "line 16000001");
        row("particles", "echo 'soft = [{points = [9999, 9999, 9999]}]' > a.toml; dtlab run a.toml",
            "300000");
        row("pixels", "dtlab export --system decay --size 16385x10 -o a.png", "16384");
        row("file", "truncate -s 17M a.toml; dtlab run a.toml", "16 MiB");
        row("endless file", "yes | dtlab run /dev/stdin", "16 MiB");
        row("log", "truncate -s 513M a.csv; dtlab identify a.csv", "512 MiB");
        row("recording", "truncate -s 513M a.rec; dtlab replay a.rec", "512 MiB");
    }

    void refusesPastEachLimitInLittleMemory()
    {
        QFETCH(QString, line);
        QFETCH(QString, limit);
        QCOMPARE(shell("ulimit -v 500000; " + line), 2);
        VERIFY_CONTAINS(errors, limit);
    }

    void aFullDiskLeavesTheOldFile_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* name : {"old.png", "old.svg", "old.pdf", "old.csv"})
            QTest::newRow(name) << "export --system oscillator --size 320x180 -o";
        QTest::newRow("old.gif") << "export --system oscillator --size 320x180 --seconds 0.2 -o";
        QTest::newRow("old.rec") << "run --scene stack --every 1000 --record";
        QTest::newRow("handout.pdf") << "export --lesson rk4 -o";
    }

    void aFullDiskLeavesTheOldFile()
    {
        QFETCH(QString, line);
        const QString name = QTest::currentDataTag();
        write(name, "the old one");
        QCOMPARE(shell("trap '' XFSZ; ulimit -f 1; dtlab " + line + ' ' + name), 2);
        VERIFY_CONTAINS(errors, name + ": The file cannot be written");
        QCOMPARE(read(name), "the old one");
    }

    void aKilledWriteLeavesTheOldFile()
    {
        write("killed/old.rec", "the old one");
        const auto process =
            start(DTLAB_PROGRAM, {"run", "--scene", "stack", "--steps", "1e9", "--record", "killed/old.rec"});
        QVERIFY(process->waitForReadyRead()); // By now the recording is open.
        process->kill();
        process->waitForFinished();
        QCOMPARE(read("killed/old.rec"), "the old one");
    }

    void resultsAreTheSameInEveryLocale_data()
    {
        QTest::addColumn<QString>("sunday");
        QTest::newRow("de_DE") << "Sonntag";
        QTest::newRow("zh_CN") << "星期日";
    }

    void resultsAreTheSameInEveryLocale()
    {
        QFETCH(QString, sunday);
        const QString locale = QTest::currentDataTag();
        QCOMPARE(shell(QString("localedef -i %1 -f UTF-8 ./%1.UTF-8").arg(locale)), 0);
        const QString abroad = QString("export LOCPATH=$PWD LC_ALL=%1.UTF-8; ").arg(locale);
        QCOMPARE(shell(abroad + "locale day"), 0);
        VERIFY_CONTAINS(out, sunday);

        write("spring.toml", "system = 'oscillator'\ndt = 0.125\nset.x = 1234.5\nset.omega = '1,5'");
        QCOMPARE(shell("dtlab run spring.toml --method verlet | cut -d, -f2-4 > log.csv"), 0);
        for (const char* line :
             {"dtlab run spring.toml", "dtlab run --scene mixed --steps 2 --states",
              "dtlab run --scene rope --steps 9 --record a.rec; cat a.rec", "dtlab check --json",
              "dtlab grade verlet --json", "dtlab grade verlet rk4 --csv",
              "dtlab identify log.csv --fit omega --json --language en",
              "dtlab export spring.toml --language en -o a.csv; cat a.csv",
              "dtlab export spring.toml --language en --preset paper -o a.svg; cat a.svg"}) {
            QCOMPARE(shell(QString("set -e; ") + line), 0);
            const QString atHome = out;
            QCOMPARE(shell("set -e; " + abroad + line), 0);
            QCOMPARE(out, atHome);
        }
    }
};

const bool hardshipsTestRegistered = registerSuite<HardshipsTest>("hardships");

} // namespace dtlab

#include "hardships_test.moc"
