#include "core/experiment/experiment_file.h"
#include "core/files/write_toml.h"
#include "lessons/files/user_files.h"
#include "lessons/guide/search.h"
#include "lessons/model/course.h"
#include "lessons/model/new_lesson.h"
#include "tests/ui/driver.h"
#include "ui/text/markdown.h"
#include "ui/text/numbers.h"

#include <QDir>
#include <QLibraryInfo>
#include <QProcess>
#include <QResource>
#include <QToolButton>

namespace dtlab {

namespace {

/// A made-up language. Its code sorts before "en", and must still not become what the others fall back on.
constexpr Language backwards{.code = "bw",
                             .name = "Sdrawkcab",
                             .locale = "bw_BW",
                             .thousandsSeparator = "’",
                             .fonts = "Mirror Sans",
                             .unspaced = R"(\x{16A0}-\x{16FF})"};

constexpr const char* backwardsDictionary = R"(msgid ""
msgstr "Language: en\nContent-Type: text/plain; charset=UTF-8\n"

msgid "Course"
msgstr "Esruoc"

msgid "The key “%1” is missing."
msgstr "Gnissim si «%1»."
)";

Message wordsFrom(const std::string& value)
{
    Reader in;
    const Message words = in.words(must(parseToml("words = " + value, "test")).items.at(0));
    return must(in.finish(words));
}

} // namespace

/// Adds a language by its row and a few texts, and looks for them wherever a reader would.
class LanguagesTest : public QObject {
    Q_OBJECT

private slots:
    /// The texts join the program's resources by the same tools as in the build.
    void initTestCase()
    {
        addLanguage(backwards);

        const QString lesson = "course/" + QDir(":/course").entryList(QDir::Dirs, QDir::Name).front();
        QByteArray text = QByteArray::fromStdString(must(readTextFile(":/" + lesson + "/en.md")));
        text.replace(0, text.indexOf('\n'), "# Nossel tsrif").replace("\n## ", "\n## Pets ");
        write(lesson + "/bw.md", text);
        text = QByteArray::fromStdString(must(readTextFile(":/template/en.md")));
        write("template/bw.md", text.replace("A first look", "Kool tsrif a"));
        write("translations/bw_BW.po", backwardsDictionary);
        write(
            "texts.qrc",
            "<RCC><qresource><file>" + lesson.toUtf8() +
                "/bw.md</file><file>template/bw.md</file><file>translations/bw_BW.qm</file></qresource></RCC>");

        QCOMPARE(QProcess::execute(QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/lrelease",
                                   {"-silent", folder_.filePath("translations/bw_BW.po"), "-qm",
                                    folder_.filePath("translations/bw_BW.qm")}),
                 0);
        QCOMPARE(QProcess::execute(
                     QLibraryInfo::path(QLibraryInfo::LibraryExecutablesPath) + "/rcc",
                     {"--binary", folder_.filePath("texts.qrc"), "-o", folder_.filePath("texts.rcc")}),
                 0);
        QVERIFY(QResource::registerResource(folder_.filePath("texts.rcc")));
    }

    void cleanup() { setLanguage(sourceLanguage); }

    void itIsKnownByItsCode()
    {
        QCOMPARE(must(languageNamed("BW-bw")).name, "Sdrawkcab");
        VERIFY_CONTAINS(mistakeIn(languageNamed("fr")), ", bw.");
    }

    void aDataFileIsReadAndWrittenBack()
    {
        const std::string title = R"(title = { en = "Spring", zh = "弹簧", bw = "Gnirps" })";
        const std::string about = R"(k = { en = "stiffness", zh = "劲度", bw = "ssenffits", unit = "N/m" })";
        const Experiment experiment = must(
            readExperiment(title + "\nequations = \"x'' = -k x\"\nset.k = 1\n[about]\n" + about, "test"));
        QCOMPARE(experiment.title.text({backwards}), "Gnirps");
        QCOMPARE(experiment.title.text(), "Spring");
        const QString written = QString::fromStdString(must(writeExperiment(experiment)));
        VERIFY_CONTAINS(written, title.c_str());
        VERIFY_CONTAINS(written, about.c_str());
    }

    void aFileWithoutItStaysAsItIs()
    {
        const std::string two = R"({ en = "Spring", zh = "弹簧" })";
        QCOMPARE(tomlValue(nodeOf(wordsFrom(two))), two);
        QCOMPARE(tomlValue(translationsOf(verbatim("k"))), R"({ en = "k", zh = "k" })");
    }

    void theFirstTextStandsInForAMissingOne()
    {
        QCOMPARE(wordsFrom("{ zh = '弹簧', en = 'Spring' }").text({backwards}), "Spring");
        QCOMPARE(wordsFrom("{ bw = 'Gnirps', zh = '弹簧' }").text(), "弹簧");
        QCOMPARE(wordsFrom("{ bw = 'Gnirps' }").text(), "Gnirps");
    }

    void theSameWordsAreEqualFromAnyPlace()
    {
        const Message words = wordsFrom("{ en = 'Spring', bw = 'Gnirps' }");
        QVERIFY(words.at({"a.toml", 1}) == words.at({"b.toml", 2}));
        QVERIFY((Place{"a.toml", 1} != Place{"a.toml", 2}));
        QVERIFY(words == wordsFrom(tomlValue(nodeOf(words))));
        QVERIFY(words != wordsFrom("{ en = 'Spring', zh = 'Gnirps' }"));
        QVERIFY(wordsFrom("{ en = 'k', zh = 'k' }") == verbatim("k"));
        QVERIFY(verbatim("%1").arg(1) != verbatim("%1").arg(2));
    }

    void aPhraseComesFromItsDictionary()
    {
        const Message missing = phrase("The key “%1” is missing.").arg("dt");
        QCOMPARE(withTranslations(missing).text({backwards}), "Gnissim si «dt».");
        QCOMPARE(tomlValue(nodeOf(withTranslations(phrase("My method")))),
                 R"({ en = "My method", zh = "我的方法" })");
        setLanguage(backwards);
        QCOMPARE(worded(missing), "Gnissim si «dt».");
        QCOMPARE(say("Lab"), "Lab");
    }

    void itsRowShapesNumbersAndText()
    {
        QCOMPARE(readable(104384), "104,384");
        setLanguage(must(languageNamed("zh")));
        QCOMPARE(readable(104384), "104384");
        setLanguage(backwards);
        QCOMPARE(readable(104384), "104’384");

        QVERIFY(themes().front().font(12).families().contains("Mirror Sans"));
        MarkdownDocument document({themes().front()}, 12);
        document.setText("ᚠ\nᚢ a\nb", {});
        QCOMPARE(document.toPlainText(), "ᚠᚢ a b");
    }

    void theCourseHasItWhereItHasAText()
    {
        QCOMPARE(course()[0].title.text({backwards}), "Nossel tsrif");
        QCOMPARE(shippedLesson(0).in(backwards).title, "Nossel tsrif");
        QCOMPARE(course()[1].title.text({backwards}), course()[1].title.text());
        QCOMPARE(shippedLesson(1).in(backwards).title, course()[1].title.text());
        QCOMPARE(searchCourse("nossel", backwards).steps.size(), 1);
    }

    void aNewLessonIsWrittenInIt()
    {
        const QString lesson = folder_.filePath("mine");
        must(createLesson(lesson, must(systemExperiment("oscillator")), {backwards}));
        QCOMPARE(QDir(lesson).entryList(QDir::Files), (QStringList{"bw.md", "lesson.toml"}));
        QVERIFY(isLessonPath(lesson + "/bw.md"));
        QCOMPARE(must(loadLesson(lesson)).page(0, sourceLanguage).heading, "Kool tsrif a");

        QVERIFY(QFile::copy(":/template/en.md", lesson + "/en.md"));
        QCOMPARE(must(loadLesson(lesson)).page(0, must(languageNamed("zh"))).heading, "A first look");

        QVERIFY(QFile::remove(lesson + "/en.md") && QFile::remove(lesson + "/bw.md"));
        VERIFY_CONTAINS(mistakeIn(loadLesson(lesson)), " or bw.md.");
    }

    void theWindowSwitchesToItAndRemembers()
    {
        const Driver app;
        QVERIFY(app.find<QToolButton>("English").menu());
        app.pick("Sdrawkcab");
        QTRY_VERIFY(app.shows("Esruoc") && app.shows("Pets ") && app.shows("Sdrawkcab"));
        QCOMPARE(Preferences(app.folder.path()).language().code, "bw");
        app.pick("中文");
        QTRY_VERIFY(app.shows("下一步") && !app.shows("Esruoc"));
    }

private:
    void write(const QString& name, const QByteArray& content) const
    {
        must(makeFolder(QFileInfo(folder_.filePath(name)).path()));
        must(writeFile(folder_.filePath(name), content));
    }

    QTemporaryDir folder_;
};

const bool languagesTestRegistered = registerSuite<LanguagesTest>("languages");

} // namespace dtlab

#include "languages_test.moc"
