#pragma once

#include <algorithm>
#include <string_view>

namespace dtlab {

/// Calls `use` with each line and its number, counted from 1, until it returns false.
template <class Use>
void forEachLine(std::string_view text, const Use& use)
{
    int number = 0;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        if (!use(text.substr(start, end - start), ++number))
            return;
    }
}

} // namespace dtlab
