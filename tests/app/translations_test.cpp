#include "tests/support/suites.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace dtlab {

namespace {

QMap<QString, QString> dictionaryIn(const QString& path)
{
    QFile file(path);
    const QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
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
    void everyPhraseHasItsChinese()
    {
        const QTemporaryDir folder;
        QCOMPARE(QProcess::execute(DTLAB_SOURCE "/ui/translations/update", {folder.filePath("updated.po")}),
                 0);
        const QStringList used = dictionaryIn(folder.filePath("updated.po")).keys();
        const QMap<QString, QString> chinese = dictionaryIn(DTLAB_SOURCE "/ui/translations/zh_CN.po");
        QVERIFY(used.size() > 200);
        for (const QString& english : used) {
            QVERIFY2(!chinese[english].isEmpty(), qPrintable("no Chinese for: " + english));
            QCOMPARE(placeholdersIn(chinese[english]), placeholdersIn(english));
        }
        QCOMPARE(chinese.keys(), used);
    }

    void everyShippedFileHasBothLanguages()
    {
        int seen = 0;
        for (QDirIterator files(DTLAB_SOURCE "/core/catalogue", {"*.toml"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++seen) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QString text = QString::fromUtf8(file.readAll());
            // A showcase takes its title from its fault.
            QVERIFY2((text.contains("zh = ") || file.fileName().contains("/showcases/")) &&
                         text.count("zh = ") == text.count(QRegularExpression("\\ben = ")),
                     qPrintable(file.fileName()));
        }
        QVERIFY(seen > 30);
    }
};

const bool translationsTestRegistered = registerSuite<TranslationsTest>("translations");

} // namespace dtlab

#include "translations_test.moc"
