#include "ui/text/language.h"

#include "core/base/text.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace dtlab {
namespace {

constexpr const char* dictionaryName = "dictionary";

} // namespace

Result<Language> languageNamed(const std::string& id)
{
    const std::string code = lowerCase(id.substr(0, id.find_first_of("_-")));
    if (code != "en" && code != "zh")
        return failure(withSuggestion(phrase("There is no language “%1”.").arg(id), id, {"en", "zh"}));
    return code == "zh" ? Language::Chinese : Language::English;
}

Language systemLanguage()
{
    return QLocale::system().uiLanguages().value(0).startsWith("zh") ? Language::Chinese : Language::English;
}

void setLanguage(Language language)
{
    QCoreApplication* app = QCoreApplication::instance();
    qDeleteAll(app->findChildren<QTranslator*>(dictionaryName));
    if (language == Language::English)
        return;
    // Qt's own dictionary words its file dialogs and text menus.
    for (const QString& file : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN.qm",
                                QString(":/translations/zh_CN.qm")}) {
        auto* translator = new QTranslator(app);
        translator->setObjectName(dictionaryName);
        if (translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

Language currentLanguage()
{
    const bool translated = QCoreApplication::instance()->findChild<QTranslator*>(
                                dictionaryName, Qt::FindDirectChildrenOnly) != nullptr;
    return translated ? Language::Chinese : Language::English;
}

QString say(const char* english)
{
    return QCoreApplication::translate("", english);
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

} // namespace dtlab
