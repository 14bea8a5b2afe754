#pragma once

#include <string>
#include <vector>

/// The words that files use for the values of an enum, in the enum's order. Shared by reading and writing.
namespace dtlab::keywords {

using Words = std::vector<std::string>;

inline constexpr int experimentFormat = 1;

inline Words precisions()
{
    return {"double", "single"};
}
inline Words directions()
{
    return {"forward", "backward", "there-and-back"};
}
inline Words animations()
{
    return {"spring", "height", "rods", "orbit", "trails", "level", "stack", "follow"};
}
inline Words pushOuts()
{
    return {"split", "baumgarte"};
}
inline Words couplings()
{
    return {"two-way", "one-way", "static-cloth"};
}
inline Words objectKinds()
{
    return {"box", "sphere", "cloth", "rope", "soft"};
}
inline Words clothModels()
{
    return {"xpbd", "pbd", "springs"};
}
inline Words softIntegrators()
{
    return {"backward-euler", "semi-implicit-euler"};
}
inline Words overlays()
{
    return {"contacts", "normals", "impulses", "sleep", "strain"};
}

template <class Enum>
std::string wordFor(Enum value, const Words& words)
{
    return words[static_cast<std::size_t>(value)];
}

} // namespace dtlab::keywords
