#pragma once

#include "core/base/result.h"

#include <QString>

namespace dtlab {

/// From "en" or "zh", or a longer tag such as "zh_CN".
Result<Language> languageNamed(const std::string& id);
Language systemLanguage();

/// Installs the dictionary, for the whole application.
void setLanguage(Language language);
Language currentLanguage();

/// The translation of a literal. ui/translations/update collects them, as it does each phrase().
QString say(const char* english);
Translator currentTranslator();
/// A message's sentence in the current language.
QString worded(const Message& message);
/// Likewise, with its place.
QString reported(const Message& message);

} // namespace dtlab
