#include "core/code/carried.h"

#include "core/base/text.h"
#include "core/code/hints.h"
#include "core/code/polynomials.h"

#include <algorithm>

namespace dtlab::code {
namespace {

/// An input that is never assigned may go on under another name: in what is returned, or in a next_x. Without
/// such an heir, this is the input itself.
int heirOf(int input, const Flow& flow, const Polynomials& all, const std::vector<bool>& isStage)
{
    const int end = static_cast<int>(flow.values.size());
    int heir = input;
    // Where dt is left out, next_x holds all of v too. So the heir holds the fewest inputs whole.
    std::ptrdiff_t fewest = end;
    for (int id = end - 1; fewest > 1 && id >= flow.firstOfStep; --id) {
        const std::string& name = flow[id].name;
        const bool isResult = flow.returned.empty()
                                  ? flow[id].kind == Value::Kind::Assigned && !isStage[id] &&
                                        name.find(':') == std::string::npos &&
                                        flow.heldBefore(name, end) == id && !flow.inputs.contains(name)
                                  : std::ranges::count(flow.returned, id) > 0;
        const Polynomial& value = all[id];
        const double share = coefficientOf(value, {{input, 1}});
        const auto termsWith = [&](double least, double most) {
            return std::ranges::count_if(value, [&](const auto& term) {
                return term.first.size() == 1 && term.second >= least && term.second <= most;
            });
        };
        const bool isDifference =
            value.size() == 2 && share == 1 && termsWith(-1, -1) == 1; // goal - position
        if (isResult && share >= 0.8 && value.size() > 1 && !isDifference && !soundsLikeForce(name) &&
            termsWith(0.8, 2) < fewest) {
            heir = id;
            fewest = termsWith(0.8, 2);
        }
    }
    return heir;
}

} // namespace

std::vector<Carried> carriedIn(const Flow& flow)
{
    constexpr std::size_t mostCarried = 40;
    const int end = static_cast<int>(flow.values.size());

    // What goes into a variable that is carried under its own name is a stage, and no new state.
    std::vector<bool> isStage(flow.values.size());
    for (const auto& [key, before] : flow.inputs)
        isStage[flow.heldBefore(key, end)] = flow.heldBefore(key, end) != before;
    for (int id = end - 1; id >= 0; --id)
        for (const int operand : flow[id].operands)
            isStage[operand] = isStage[operand] || isStage[id];

    const Polynomials all(flow, -1);
    std::vector<Carried> carried;
    for (const auto& [key, before] : flow.inputs) {
        Carried variable{key, before, key.ends_with("@1") ? before : flow.heldBefore(key, end)};
        if (variable.after == before && !key.ends_with("@1") && !soundsLikeForce(key))
            variable.after = heirOf(before, flow, all, isStage);
        const std::string member = lowerCase(key.substr(key.rfind('.') + 1));
        const bool isOtherComponent = !flow.component.empty() && key.size() > 1 && member.size() == 1 &&
                                      member >= "x" && member != flow.component;
        if (variable.after != before && !isOtherComponent)
            carried.push_back(variable);
    }
    std::ranges::sort(carried, {}, &Carried::after);
    carried.resize(std::min(carried.size(), mostCarried));
    return carried;
}

} // namespace dtlab::code
