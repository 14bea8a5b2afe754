#include "tests/app/program.h"
#include "tests/support/logs.h"

#include <QRegularExpression>

namespace dtlab {

namespace {

QStringList manualPages()
{
    QStringList pages{"README.md", "README.zh-CN.md"};
    for (const QString& name : QDir(DTLAB_SOURCE "/docs").entryList({"*.md"}))
        pages.append("docs/" + name);
    return pages;
}

QString sourceText(const QString& path)
{
    return QString::fromUtf8(bytesOf(DTLAB_SOURCE "/" + path));
}

QStringList allMatches(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found.append(match.captured(1));
    return found;
}

QString manPage()
{
    return sourceText("packaging/linux/dtlab.1").replace("\\-", "-");
}

/// Commands that set the project up, which a test cannot do from inside it. .ci/run runs them, or
/// docs/installing.md says where they were tried.
bool isSetUp(const QString& line)
{
    return line.contains(
        QRegularExpression(R"(^(\./run (test|build|bench|package)|cmake|sudo|micromamba|npm|export)\b)"));
}

} // namespace

class ManualTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        // What the manual supposes that its reader has.
        write("run", "#!/bin/sh\nexec dtlab \"$@\"\n");
        QFile::setPermissions(folder.filePath("run"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        write("work/ada.rule", "v += a*dt\nx += v*dt");
        write("handed-in/ada.toml", bytesOf(DTLAB_SOURCE "/tests/samples/progress-2.toml"));
        write("class/ada.py", bytesOf(DTLAB_SOURCE "/engines/starter.py"));
        write("spring.csv", foreignLog(foreignSemiImplicit, "%1,%2,%3\n", 300, 4).toUtf8());
    }

    void everyCommandThatIsShownWorks_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString& page : manualPages())
            QTest::newRow(qPrintable(page)) << page;
    }

    /// A block that follows "`NAME`:" is saved as that file. In a console block, what follows a command is
    /// what it prints.
    void everyCommandThatIsShownWorks()
    {
        QFETCH(QString, path);
        const QString page = sourceText(path);
        const QRegularExpression fence("(?:`([\\w./-]+)`:\n\n)?```(\\w*)\n(.*?)```\n",
                                       QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch& block : fence.globalMatch(page)) {
            const QString text = block.captured(3).replace(" \\\n", " ");
            if (block.hasCaptured(1))
                write(block.captured(1), text.toUtf8());
            if (block.captured(2) == "sh")
                for (const QString& line : text.split('\n', Qt::SkipEmptyParts))
                    tryShown(line);
            if (block.captured(2) == "console") {
                for (const QString& turn : ('\n' + text.trimmed()).split("\n$ ", Qt::SkipEmptyParts)) {
                    tryShown(turn.section('\n', 0, 0));
                    QCOMPARE(out.trimmed(), turn.section('\n', 1));
                }
            }
        }
        // In running text, capitals mark a placeholder, and two words alone are a command's name.
        for (const QString& line : allMatches(page, "`(dtlab [a-z-]+ [^`A-Z]+)`"))
            tryShown(line);
    }

    void theManPagesExamplesWork()
    {
        const QStringList examples = allMatches(manPage().section(".EX\n", 1), "^(dtlab .*)");
        QVERIFY(!examples.isEmpty());
        for (const QString& line : examples)
            tryShown(line);
    }

    void theManPageHasEveryOptionAndNoOther()
    {
        QStringList offered;
        for (const QString command : {"", "list", "run", "export", "check", "replay", "grade", "identify",
                                      "verify", "mark", "starter"}) {
            QCOMPARE(dtlab(command + " --help"), 0);
            offered += allMatches(out, R"(^ +(?:-\w, *)?(--[a-z-]+))");
        }
        QStringList listed = allMatches(manPage(), "(--[a-z-]+)");
        for (QStringList* options : {&offered, &listed}) {
            options->removeDuplicates();
            options->sort();
        }
        QCOMPARE(listed, offered);
    }

    void everyLinkLeadsSomewhere()
    {
        for (const QString& page : manualPages()) {
            for (const QString& link : allMatches(sourceText(page), R"(\]\(([^): ]*[.#/][^): ]*)\))")) {
                const QString file =
                    link.startsWith('#') ? page : QFileInfo(page).path() + '/' + link.section('#', 0, 0);
                QStringList anchors = allMatches(sourceText(file).toLower(), "^#+ (.*)");
                anchors.replaceInStrings(QRegularExpression("[^\\w -]"), "").replaceInStrings(" ", "-");
                QVERIFY2(QFile::exists(DTLAB_SOURCE "/" + file) &&
                             (!link.contains('#') || anchors.contains(link.section('#', 1))),
                         qPrintable(page + " links to " + link));
            }
        }
    }

private:
    void tryShown(const QString& line)
    {
        if (isSetUp(line))
            return;
        const QRegularExpression command(
            R"(^(dtlab|\./run) (list|run|export|check|replay|grade|identify|verify|mark|starter)\b)");
        if (line.contains(command))
            QVERIFY2(shell(line) == 0, qPrintable(line + '\n' + errors));
        else // It opens the window, which must answer a request to close. See tests/visitor.
            QVERIFY2(shell("QT_QPA_PLATFORM=offscreen QT_PLUGIN_PATH='" DTLAB_BUILD "/tests/plugins' "
                           "QT_QPA_GENERIC_PLUGINS=visitor timeout 60 " +
                           line) == 0 &&
                         out.contains("The visitor closed a window."),
                     qPrintable(line + " did not open a window, and end when it was closed\n" + errors));
    }
};

const bool manualTestRegistered = registerSuite<ManualTest>("manual");

} // namespace dtlab

#include "manual_test.moc"
