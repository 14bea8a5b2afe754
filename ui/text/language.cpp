#include "ui/text/language.h"

#include "core/base/text.h"

#include <QCoreApplication>
#include <QKeySequence>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <algorithm>
#include <atomic>

namespace dtlab {
namespace {

constexpr const char* dictionaryName = "dictionary";
/// The row of the current language. Workers read it too.
std::atomic<std::size_t> currentRow = 0;

QString dictionaryOf(const Language& language)
{
    return ":/translations/" + QString::fromUtf8(language.locale) + ".qm";
}

} // namespace

Result<Language> languageNamed(const std::string& id)
{
    const std::string code = lowerCase(id.substr(0, id.find_first_of("_-")));
    const auto found = std::ranges::find(languages(), code, &Language::code);
    if (found == languages().end())
        return failure(withSuggestion(phrase("There is no language “%1”.").arg(id), id, languageCodes()));
    return *found;
}

Language systemLanguage()
{
    return languageNamed(QLocale::system().uiLanguages().value(0).toStdString()).value_or(sourceLanguage);
}

void setLanguage(Language language)
{
    QCoreApplication* app = QCoreApplication::instance();
    qDeleteAll(app->findChildren<QTranslator*>(dictionaryName));
    currentRow = std::ranges::find(languages(), language) - languages().begin();
    if (language == sourceLanguage)
        return;
    // Qt's own dictionary words its file dialogs and text menus.
    const QString qtDictionary = QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" +
                                 QString::fromUtf8(language.locale) + ".qm";
    for (const QString& file : {qtDictionary, dictionaryOf(language)}) {
        auto* translator = new QTranslator(app);
        translator->setObjectName(dictionaryName);
        if (translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

Language currentLanguage()
{
    return languages()[currentRow];
}

QString say(const char* english)
{
    return QCoreApplication::translate("", english);
}

QString controlKey()
{
    return QKeySequence(Qt::CTRL | Qt::Key_X).toString(QKeySequence::NativeText).chopped(1);
}

Translator currentTranslator()
{
    return {currentLanguage(), [](const std::string& english) { return say(english.c_str()).toStdString(); }};
}

QString worded(const Message& message)
{
    return QString::fromStdString(message.text(currentTranslator()));
}

QString reported(const Message& message)
{
    return QString::fromStdString(message.report(currentTranslator()));
}

QString wordedAtLine(int line, const Message& message)
{
    return line > 0 ? say("Line %1: %2").arg(line).arg(worded(message)) : worded(message);
}

Message withTranslations(const Message& message)
{
    return inEachLanguage([&](const Language& language) {
        QTranslator dictionary;
        const bool isLoaded = dictionary.load(dictionaryOf(language));
        return message.text({language, [&](const std::string& english) {
                                 const QString translation =
                                     isLoaded ? dictionary.translate("", english.c_str()) : QString();
                                 return translation.isEmpty() ? english : translation.toStdString();
                             }});
    });
}

} // namespace dtlab
