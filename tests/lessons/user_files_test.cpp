#include "core/base/text.h"
#include "lessons/files/user_files.h"
#include "tests/support/experiments.h"

#include <QStringEncoder>
#include <QTemporaryDir>

namespace dtlab {

class UserFilesTest : public QObject {
    Q_OBJECT

private slots:
    /// One whole sequence of each length, and each way to break one.
    void aBrokenUtf8SequenceIsOneCharacter()
    {
        const std::string whole = "A\xCE\x91\xE2\x89\xA2\xF0\xA3\x8E\xB4";
        QVERIFY(decodeUtf8(whole) == U"A\u0391\u2262\U000233B4");
        QCOMPARE(encodeUtf8(U"A\u0391\u2262\U000233B4"), whole);
        for (const std::string broken :
             {"\x80", "\xFF", "\xE2\x89", "\xF4\x90\x80\x80", "\xC0\xAF", "\xED\xA0\x80"})
            QVERIFY(decodeUtf8(joined({broken, broken}, "x")) == U"\uFFFDx\uFFFD");
    }

    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QString text = "title = \"摆\"\nx = 1\n";
        const auto encoded = [&](QStringEncoder::Encoding encoding, QStringEncoder::Flag flag) -> QByteArray {
            return QStringEncoder(encoding, flag).encode(text);
        };
        QTest::newRow("UTF-8 with a mark") << encoded(QStringEncoder::Utf8, QStringEncoder::Flag::WriteBom);
        QTest::newRow("UTF-16 with a mark")
            << encoded(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QTest::newRow("UTF-16 without") << encoded(QStringEncoder::Utf16BE, QStringEncoder::Flag::Default);
        QTest::newRow("GBK and CRLF") << QByteArray("title = \"\xB0\xDA\"\r\nx = 1\r\n");
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, bytes);
        QVERIFY(writeFile(folder_.filePath("a.toml"), bytes));
        QCOMPARE(must(readTextFile(folder_.filePath("a.toml"))), "title = \"摆\"\nx = 1\n");
    }

    void saysWhatCannotBeRead()
    {
        VERIFY_CONTAINS(mistakeIn(readTextFile(folder_.filePath("none.toml"))),
                        "none.toml: There is no such file");
        VERIFY_CONTAINS(mistakeIn(readTextFile(folder_.path())), "folder");
        QVERIFY(writeFile(folder_.filePath("big"), QByteArray((16 << 20) + 1, ' ')));
        VERIFY_CONTAINS(mistakeIn(readTextFile(folder_.filePath("big"))), "16 MiB");
        QVERIFY(writeFile(folder_.filePath("binary"), QByteArray("\xFF\x00\x00\x00\x81", 5)));
        VERIFY_CONTAINS(mistakeIn(readTextFile(folder_.filePath("binary"))), "not text");
    }

    void anUnfinishedWriteLeavesTheOldFile()
    {
        const QString path = folder_.filePath("kept");
        QVERIFY(writeFile(path, "old"));
        QVERIFY(!writeFile(path, [](const TextSink& sink) { return !sink("half of the new"); }));
        QCOMPARE(must(readTextFile(path)), "old");
    }

    void findsATableauBesideItsExperiment()
    {
        QVERIFY(writeFile(folder_.filePath("euler.toml"), "a = [[0]]\nb = [1]"));
        QVERIFY(writeFile(folder_.filePath("uses.toml"), "system = 'decay'\nmethods = 'euler.toml'"));
        const Node keys = must(readTomlFile(folder_.filePath("uses.toml")));
        QCOMPARE(must(readExperiment({keys}, fileLoader()).and_then(&Experiment::plan)).trials[0].id,
                 "euler");
        VERIFY_CONTAINS(mistakeIn(readExperiment({keys})), "no method");
    }

private:
    QTemporaryDir folder_;
};

const bool userFilesTestRegistered = registerSuite<UserFilesTest>("user_files");

} // namespace dtlab

#include "user_files_test.moc"
