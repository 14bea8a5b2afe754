#include "core/base/languages.h"

#include "core/base/text.h"

#include <algorithm>
#include <iterator>

namespace dtlab {
namespace {

std::vector<Language>& languageTable()
{
    static std::vector<Language> table(shippedLanguages.begin(), shippedLanguages.end());
    return table;
}

} // namespace

std::span<const Language> languages()
{
    return languageTable();
}

void addLanguage(Language language)
{
    languageTable().push_back(language);
}

std::vector<std::string> languageCodes()
{
    std::vector<std::string> codes(languages().size());
    std::ranges::transform(languages(), codes.begin(), &Language::code);
    return codes;
}

std::vector<std::string> fallbackFonts()
{
    std::vector<std::string> families;
    for (const Language& language : languages())
        if (!language.fonts.empty())
            std::ranges::move(split(language.fonts, ','), std::back_inserter(families));
    return families;
}

} // namespace dtlab
