#include "core/catalogue/catalogue.h"

#include "core/base/text.h"
#include "core/language/characters.h"

#include <algorithm>
#include <array>
#include <utility>

namespace dtlab {
namespace {

struct EmbeddedFile {
    std::string_view path; ///< As "systems/01-oscillator.toml".
    std::string_view text;
};

constexpr auto embeddedFiles = std::to_array<EmbeddedFile>({
#include "catalogue.inc"
});

std::vector<ShippedFile> filesUnder(std::string_view folder)
{
    std::vector<ShippedFile> files;
    for (const auto& [path, text] : embeddedFiles) {
        const std::size_t first = path.find('-') + 1;
        if (path.starts_with(folder))
            files.push_back({std::string(path.substr(first, path.rfind('.') - first)), text});
    }
    return files;
}

/// The same for "Euler–Cromer method" and "euler_cromer", and for 梯形法 and 梯形.
std::string plainMethodName(std::string_view name)
{
    std::u32string letters = decodeUtf8(lowerCase(name));
    std::ranges::transform(letters, letters.begin(), plainCharacter);
    std::erase_if(letters, [](char32_t c) { return c == U' ' || c == U'-' || c == U'_' || c == U'—'; });
    for (const std::u32string_view ending : {U"method", U"'s", U"方法", U"法", U"公式"})
        if (letters.ends_with(ending))
            letters.resize(letters.size() - ending.size());
    return encodeUtf8(letters);
}

bool answersTo(const Method& method, const std::string& plainName)
{
    std::vector<std::string> names = method.otherNames;
    names.push_back(method.id);
    for (const Language& language : languages())
        names.push_back(method.name.text({language}));
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return plainMethodName(name) == plainName; });
}

} // namespace

std::vector<ShippedFile> shippedSystems()
{
    return filesUnder("systems/");
}

std::vector<ShippedFile> shippedScenes()
{
    return filesUnder("scenes/");
}

std::vector<ShippedFile> shippedShowcases()
{
    return filesUnder("showcases/");
}

std::string_view showcaseText(std::string_view fault)
{
    const std::vector<ShippedFile> files = shippedShowcases();
    return std::ranges::find(files, fault, &ShippedFile::id)->text;
}

const std::vector<Method>& shippedMethods()
{
    static const std::vector<Method> methods = [] {
        std::vector<Method> all;
        for (const ShippedFile& file : filesUnder("methods/")) {
            Method method = readMethod(parseToml(file.text, file.id).value(), file.id).value();
            method.id = file.id;
            method.shippedIndex = static_cast<int>(all.size());
            all.push_back(std::move(method));
        }
        return all;
    }();
    return methods;
}

Result<Method> shippedMethod(std::string_view id, const Place& place)
{
    const std::vector<Method>& methods = shippedMethods();
    const std::string name = plainMethodName(id);
    if (name == "modifiedeuler" || name == "rk2" || name == "修正欧拉")
        return failure(
            phrase(
                "Books disagree on what “%1” is. Do you mean heun, which averages the slopes at both ends, or midpoint?")
                .arg(id)
                .at(place));
    const auto found =
        std::ranges::find_if(methods, [&](const Method& method) { return answersTo(method, name); });
    if (found == methods.end())
        return failure(
            withSuggestion(phrase("There is no method “%1”.").arg(id).at(place), id, idsOf(methods)));
    return *found;
}

} // namespace dtlab
