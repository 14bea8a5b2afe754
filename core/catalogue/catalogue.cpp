#include "core/catalogue/catalogue.h"

#include "core/base/text.h"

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
    const auto found = std::ranges::find(methods, lowerCase(trimmed(id)), &Method::id);
    if (found == methods.end())
        return failure(
            withSuggestion(phrase("There is no method “%1”.").arg(id).at(place), id, idsOf(methods)));
    return *found;
}

} // namespace dtlab
