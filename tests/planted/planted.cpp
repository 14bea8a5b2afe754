// Bugs on purpose: .ci/tidy adds them to all that it checks, and fails unless each is reported.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace planted {

struct Shelf {
    std::vector<std::string> names;
    std::string newest;
};

/// As in real code, the bug comes after a loop and calls into the standard library.
std::size_t lengthOfLast(Shelf shelf, const std::string& prefix)
{
    std::ranges::sort(shelf.names);
    const std::string* last = nullptr;
    for (const std::string& name : shelf.names)
        if (name.starts_with(prefix))
            last = &name;
    return last->size();
}

/// Only the path analysis follows a move out of a member.
std::size_t shelve(Shelf& shelf)
{
    const std::string name = std::move(shelf.newest);
    shelf.names.push_back(name);
    return shelf.newest.size();
}

} // namespace planted
