#include "core/base/languages.h"
#include "tests/app/program.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace dtlab {

namespace {

QMap<QString, QString> dictionaryIn(const QString& path)
{
    const QString text = QString::fromUtf8(bytesOf(path));
    QMap<QString, QString> entries;
    for (const QRegularExpressionMatch& match :
         QRegularExpression("msgid \"(.+)\"\nmsgstr \"(.*)\"").globalMatch(text))
        entries[match.captured(1)] = match.captured(2);
    return entries;
}

QSet<QString> placeholdersIn(const QString& text)
{
    QSet<QString> found;
    for (const QRegularExpressionMatch& match : QRegularExpression("%\\d").globalMatch(text))
        found.insert(match.captured());
    return found;
}

} // namespace

class TranslationsTest : public QObject {
    Q_OBJECT

private slots:
    /// Each test runs for each language but that of the source.
    void initTestCase_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("locale");
        for (const Language& language : std::span(shippedLanguages).subspan(1))
            QTest::newRow(std::string(language.code).c_str())
                << QString::fromUtf8(language.code) << QString::fromUtf8(language.locale);
    }

    void everyPhraseIsTranslated()
    {
        QFETCH_GLOBAL(QString, locale);
        const QTemporaryDir folder;
        QCOMPARE(QProcess::execute(DTLAB_SOURCE "/ui/translations/update", {folder.path()}), 0);
        const QStringList used = dictionaryIn(folder.filePath(locale + ".po")).keys();
        const QMap<QString, QString> dictionary =
            dictionaryIn(DTLAB_SOURCE "/ui/translations/" + locale + ".po");
        QVERIFY(used.size() > 200);
        for (const QString& english : used) {
            QVERIFY2(!dictionary[english].isEmpty(), qPrintable("no translation for: " + english));
            QCOMPARE(placeholdersIn(dictionary[english]), placeholdersIn(english));
        }
        QCOMPARE(dictionary.keys(), used);
    }

    void aNewLessonHasItsTemplate()
    {
        QFETCH_GLOBAL(QString, code);
        QVERIFY(QFile::exists(DTLAB_SOURCE "/lessons/template/" + code + ".md"));
    }

    void everyShippedFileIsTranslated()
    {
        QFETCH_GLOBAL(QString, code);
        const QRegularExpression entry("\\b" + code + " = ");
        int seen = 0;
        for (QDirIterator files(DTLAB_SOURCE "/core/catalogue", {"*.toml"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++seen) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QString text = QString::fromUtf8(file.readAll());
            // A showcase takes its title from its fault.
            QVERIFY2((text.contains(entry) || file.fileName().contains("/showcases/")) &&
                         text.count(entry) == text.count(QRegularExpression("\\ben = ")),
                     qPrintable(file.fileName()));
        }
        QVERIFY(seen > 30);
    }
};

const bool translationsTestRegistered = registerSuite<TranslationsTest>("translations");

} // namespace dtlab

#include "translations_test.moc"
