#include "tests/app/program.h"

#include <QJsonDocument>

namespace dtlab {

/// What a lecturer gets from a real class: zips from other systems, commas in names, and a spreadsheet to
/// fill.
class ClassFilesTest : public QObject, ProgramUser {
    Q_OBJECT

    static constexpr const char* kickThenDrift = "v = v + a(x)*dt\nx = x + v*dt\n";
    static constexpr const char* eulerRule = "x_new = x + v*dt\nv = v + a(x)*dt\nx = x_new\n";

    void handIn(const QString& file, const QByteArray& name) const
    {
        write(file, "name = \"" + name + "\"\n" + bytesOf(DTLAB_SOURCE "/tests/samples/progress-3.toml"));
    }

    /// The shell spells these two words in GBK, in which 张三 is D5 C5 C8 FD.
    static QString inGbk(QString line)
    {
        return line.replace("张三", "$(printf 张三 | iconv -t GBK)")
            .replace("作业", "$(printf 作业 | iconv -t GBK)");
    }

private slots:
    /// Qt cannot remove what it cannot name.
    void cleanupTestCase() { QCOMPARE(shell("find . -mindepth 1 -delete"), 0); }

    void opensFilesWhoseNamesAreInGbk()
    {
        handIn("a.toml", "张三");
        write("a.rule", kickThenDrift);
        QCOMPARE(shell(inGbk("mkdir 作业; mv a.toml 作业/张三.toml; cp a.rule 作业/张三.rule")), 0);
        for (const char* files : {"作业/*.toml", "'*/*.toml'"}) {
            QCOMPARE(shell(inGbk(QString("dtlab mark --lesson verlet ") + files)), 0);
            VERIFY_CONTAINS(out, "\n作业/张三.toml,张三,");
            VERIFY_CONTAINS(errors, "shown as GBK");
        }
        QCOMPARE(shell(inGbk("dtlab grade --json 作业/张三.rule")), 0);
        QCOMPARE(QJsonDocument::fromJson(out.toUtf8())["file"].toString(), "作业/张三.rule");
        QCOMPARE(shell(inGbk("dtlab run --system oscillator --steps 1 --method=作业/张三.rule")), 0);
        QCOMPARE(
            shell(inGbk("cd 作业; dtlab mark --lesson verlet *.toml -o marks.csv; grep -c toml marks.csv")),
            0);
        QCOMPARE(out, "1\n");

        QCOMPARE(
            shell(inGbk(
                "dtlab starter python; mv mine.py 张三.py; dtlab check --engine python3 --each 张三.py")),
            0);
        VERIFY_CONTAINS(out, "\n张三.py,");
    }

    void twoFilesNeverGetOneName()
    {
        write("twins/张三.rule", kickThenDrift);
        write("twins/other", eulerRule);
        QCOMPARE(shell(inGbk("cd twins; mv other 张三.rule; dtlab grade --csv *.rule")), 1);
        VERIFY_CONTAINS(out, "\n张三.rule,true,");
        VERIFY_CONTAINS(out, "\n%D5%C5%C8%FD.rule,false,forward-euler,");
    }

    void aNameInNoEncodingStillGivesJson()
    {
        write("a.rule", kickThenDrift);
        QCOMPARE(shell("cp a.rule $(printf André.rule | iconv -t latin1); dtlab grade --json Andr*.rule"), 0);
        QCOMPARE(QJsonDocument::fromJson(out.toUtf8())["file"].toString(), "Andr%E9.rule");
        QCOMPARE(shell("dtlab grade --json a.rule $(printf passé.rule | iconv -t latin1)"), 2);
        VERIFY_CONTAINS(QJsonDocument::fromJson(out.toUtf8())[1]["error"].toString(), "no such file");
    }

    void expandsWildcardsThatTheShellDidNot()
    {
        for (const char* name :
             {"in/b/step.rule", "in/a [1]/step.RULE", "in/a [1]/._step.rule", "in/c/notes.txt"})
            write(name, kickThenDrift);
        QCOMPARE(shell("dtlab grade --csv 'in/*/*.rule' | cut -d, -f1"), 0);
        QCOMPARE(out, "file\nin/a [1]/step.RULE\nin/b/step.rule\n");
        QCOMPARE(dtlab("grade in/*.none"), 2);
        VERIFY_CONTAINS(errors, "in/*.none: There is no such file");
    }

    void aCommaInAFilesNameDoesNotSplitIt()
    {
        write("Lee, A.rule", kickThenDrift);
        QCOMPARE(shell("dtlab run --system oscillator --steps 1 --method 'rk4,Lee, A.rule,verlet' | wc -l"),
                 0);
        QCOMPARE(out, "7\n");
    }

    void aTableForASpreadsheetIsTheSameTableAfterAMark_data()
    {
        QTest::addColumn<QString>("line");
        QTest::newRow("mark") << "mark --lesson verlet one.toml";
        QTest::newRow("grade") << "grade --csv verlet rk4";
        QTest::newRow("check") << "check --csv --each mine.js";
    }

    void aTableForASpreadsheetIsTheSameTableAfterAMark()
    {
        QFETCH(QString, line);
        handIn("one.toml", "张三");
        dtlab("starter javascript");
        const int status = dtlab(line);
        const QString printed = out;
        QVERIFY(printed.count('\n') > 1 && printed.front().isLetter());
        QCOMPARE(dtlab(line + " -o table.csv"), status);
        QCOMPARE(out, "");
        QCOMPARE(read("table.csv"), "\xEF\xBB\xBF" + printed.toUtf8());
    }

    void aTableNeverReplacesWhatItShouldNot()
    {
        handIn("one.toml", "one");
        write("old.csv", "the old one");
        const QByteArray handedIn = read("one.toml");
        QCOMPARE(dtlab("mark -o one.toml one.toml"), 2);
        QCOMPARE(read("one.toml"), handedIn);
        QCOMPARE(dtlab("mark --lesson none one.toml -o old.csv"), 2);
        VERIFY_CONTAINS(errors, "none");
        QCOMPARE(read("old.csv"), "the old one");
    }

    void noPartOfANameRunsAsAFormula()
    {
        handIn("one.toml", "a;=1+1;\\u0022@b\\n-c; -d");
        QCOMPARE(dtlab("mark --lesson verlet one.toml"), 0);
        VERIFY_CONTAINS(out, QString("one.toml,~a;'=1+1;~~'@b\n'-c; -d~,").replace('~', '"'));
    }

    void saysOnceThatItAssumedGbk()
    {
        handIn("western.toml", "M\xFCller");
        handIn("unicode.toml", "Müller");
        QCOMPARE(dtlab("mark --lesson verlet unicode.toml western.toml western.toml"), 0);
        VERIFY_CONTAINS(errors, "western.toml: This file is not in Unicode, so it was read as GBK");
        QCOMPARE(errors.count("GBK"), 1);

        // Also where the file keeps the window from opening.
        write("unknown.toml", "system = 'M\xFCller'");
        QCOMPARE(shell("QT_QPA_PLATFORM=offscreen dtlab unknown.toml"), 2);
        VERIFY_CONTAINS(errors, "read as GBK");
    }

    void anEmptyValueTakesNoOtherOption()
    {
        QCOMPARE(dtlab("run --system decay --method rk4 --title= --steps=2"), 0);
        QCOMPARE(out.count('\n'), 4);
        QCOMPARE(dtlab("run --system decay --dt= --steps 2"), 2);
        VERIFY_CONTAINS(errors, "--dt");
    }

    void aPipeIsWrittenToAndStaysAPipe()
    {
        QCOMPARE(shell("mkfifo pipe.svg; timeout 60 cat pipe.svg > got & "
                       "dtlab export --system decay -o pipe.svg && wait $! && test -p pipe.svg"),
                 0);
        QVERIFY(read("got").trimmed().endsWith("</svg>"));
    }

    /// On a machine that has neither Inter nor Latin Modern.
    void aFigureNeedsNoTextFontOfTheSystems()
    {
        write(
            "fonts.conf",
            "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir prefix='cwd'>cache</cachedir></fontconfig>");
        for (const auto& [style, font] : {std::pair("", "Inter-Regular"), {"--serif", "LMRoman10-Regular"}}) {
            QCOMPARE(
                shell(
                    QString(
                        "FONTCONFIG_FILE=$PWD/fonts.conf dtlab export --system decay %1 -o a.pdf && pdffonts a.pdf")
                        .arg(style)),
                0);
            VERIFY_CONTAINS(out, font);
        }
    }
};

const bool classFilesTestRegistered = registerSuite<ClassFilesTest>("class_files");

} // namespace dtlab

#include "class_files_test.moc"
