#pragma once

#include "core/base/result.h"

#include <QString>

namespace dtlab {

/// From its code, or a longer tag such as "en_GB".
Result<Language> languageNamed(const std::string& id);
Language systemLanguage();

/// Installs the dictionary, for the whole application.
void setLanguage(Language language);
Language currentLanguage();

/// The translation of a literal. ui/translations/update collects them, as it does each phrase().
QString say(const char* english);
/// As this system writes that key before another: "Ctrl+", or on a Mac "⌘".
QString controlKey();
Translator currentTranslator();
/// A message's sentence in the current language.
QString worded(const Message& message);
/// Likewise, with its place.
QString reported(const Message& message);
/// As in "Line 2: …", or with line 0 the message alone.
QString wordedAtLine(int line, const Message& message);
/// A phrase with its translation from every dictionary, as a file must hold it for readers of any language.
Message withTranslations(const Message& message);

} // namespace dtlab
