#pragma once

#include "core/stepping/method.h"

#include <string_view>

namespace dtlab {

/// One of the files that ship inside the program. They are written just as a user would write them.
struct ShippedFile {
    std::string id; ///< Its name without the leading number, which only orders the list.
    std::string_view text;
};

std::vector<ShippedFile> shippedSystems();
std::vector<ShippedFile> shippedScenes();
/// For each fault, the scene that shows it best.
std::vector<ShippedFile> shippedShowcases();
/// The text of one of those. The fault must exist.
std::string_view showcaseText(std::string_view fault);
const std::vector<Method>& shippedMethods();
/// The first few run where no method is asked for.
inline constexpr int usualMethodCount = 6;

/// By its id, its name in any language, or one of its other names; in any letter case.
Result<Method> shippedMethod(std::string_view id, const Place& place = {});

template <class Item>
std::vector<std::string> idsOf(const std::vector<Item>& items)
{
    std::vector<std::string> ids;
    ids.reserve(items.size());
    for (const Item& item : items)
        ids.emplace_back(item.id);
    return ids;
}

} // namespace dtlab
