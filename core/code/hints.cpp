#include "core/code/hints.h"

#include "core/base/text.h"

#include <algorithm>

namespace dtlab::code {
namespace {

using Stems = std::initializer_list<std::string_view>;

bool holdsAny(const std::string& name, Stems parts)
{
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return name.find(part) != std::string::npos; });
}

} // namespace

std::string bareName(const std::string& path)
{
    std::string name = path.substr(path.find_last_of(".:") + 1);
    name = name.substr(name.starts_with("m_") ? 2 : 0);
    name.resize(std::min(name.find_first_of("[@("), name.size()));
    std::erase(name, '_');
    return lowerCase(name);
}

bool isOneOf(const std::string& word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

bool namesAny(const std::string& path, std::initializer_list<std::string_view> names)
{
    return isOneOf(bareName(path), names);
}

bool soundsEarlier(const std::string& path)
{
    return holdsAny(bareName(path), {"prev", "last", "old"});
}

bool soundsLikeStep(const std::string& path)
{
    const std::string name = bareName(path);
    return !soundsEarlier(path) &&
           (isOneOf(name, {"h", "step", "tau", "k_t", "Δt", "δt", "dτ"}) || name.starts_with("dt") ||
            name.ends_with("dt") ||
            holdsAny(name, {"delta", "timestep", "stepsize", "elapsed", "frametime", "duration", "步长"}));
}

bool soundsLikeSquaredStep(const std::string& path)
{
    const std::string name = bareName(path);
    return (soundsLikeStep(path) || name.starts_with("time") || name == "h2") &&
           (name.ends_with('2') || holdsAny(name, {"sq"}) || name == "dtdt");
}

bool soundsLikeFrameRate(const std::string& path)
{
    return holdsAny(bareName(path), {"fps", "framerate", "tickrate", "hz"});
}

bool soundsLikeTime(const std::string& path)
{
    return namesAny(path, {"t", "t0", "tn", "ti", "ts", "time", "times", "now", "currenttime", "时间"});
}

bool soundsLikePosition(const std::string& path)
{
    return namesAny(path, {"x", "y", "z", "r", "q"}) || holdsAny(lowerCase(path), {"pos", "loc", "位置"});
}

bool soundsLikeForce(const std::string& path)
{
    return namesAny(path, {"a", "ac", "ax", "ay", "az", "f", "fx", "fy", "fz", "alpha", "ddx"}) ||
           holdsAny(lowerCase(path), {"acc", "force", "torque", "加速度"});
}

bool soundsLikeItSetsForces(const std::string& path)
{
    const std::string name = bareName(path);
    return holdsAny(name, {"force", "accel", "acel", "deriv", "gravit", "interact"}) &&
           !holdsAny(name, {"clear", "reset", "zero"});
}

bool soundsLikeOutput(const std::string& path)
{
    return holdsAny(bareName(path),
                    {"print",    "log",    "draw",   "render",     "plot",           "show",
                     "disp",     "write",  "append", "push",       "assert",         "clear",
                     "reset",    "zero",   "rate",   "sleep",      "fill",           "stroke",
                     "ellipse",  "circle", "rect",   "background", "animationframe", "save",
                     "record",   "label",  "title",  "legend",     "panic",          "warn",
                     "callback", "axis",   "pause",  "xlim",       "ylim",           "figure"}) &&
           !holdsAny(bareName(path), {"integrate", "accelerate", "correct", "displace"});
}

} // namespace dtlab::code
