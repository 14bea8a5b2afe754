#include "core/code/clamps.h"

#include "core/code/hints.h"

namespace dtlab::code {

int withoutLimits(Flow& flow, int value, const std::string& key, int line)
{
    const Value& whole = flow[value];
    // v.normalized() * speed
    const bool isScaled = whole.kind == Value::Kind::Arithmetic && whole.operation == Operation::Multiply &&
                          bareName(flow[whole.operands[0]].name).starts_with("normalize");
    const Value& call = isScaled ? flow[whole.operands[0]] : whole;
    const bool limits = call.name == "%" ||
                        namesAny(call.name, {"clamp", "clip", "constrain", "min", "max", "fmin", "fmax",
                                             "minimum", "maximum", "limit", "limitlength", "clampmagnitude",
                                             "clamped", "fmod", "mod", "clampf", "wrap", "wrapf", "fposmod"});
    const bool rescales = namesAny(call.name, {"normalize", "normalized"});
    if ((!limits && !rescales) || (call.kind != Value::Kind::Call && call.kind != Value::Kind::Pure))
        return value;
    for (const int operand : call.operands) {
        int carried = withoutLimits(flow, operand, key, line);
        const int kept = carried;
        while (flow[carried].kind == Value::Kind::Arithmetic && flow[carried].operation != Operation::Negate)
            carried = flow[carried].operands[0];
        if (flow[carried].name == key) {
            flow.omissions.emplace(
                key,
                Finding{
                    line,
                    rescales
                        ? phrase("Setting the length is left out.")
                        : phrase(
                              "The limit is left out. The card is for the steps in which it is not reached.")});
            return kept;
        }
    }
    return value;
}

} // namespace dtlab::code
