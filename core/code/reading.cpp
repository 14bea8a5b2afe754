#include "core/code/reading.h"

#include "core/code/hints.h"
#include "core/code/rule_writer.h"

#include <algorithm>

namespace dtlab::code {

RuleReading readingOf(const Flow& flow, const Roles& roles, const BareStep& step,
                      const std::vector<MaybeInPlace>& inPlace)
{
    RuleReading reading{.isCode = true,
                        .lines = ruleLinesOf(step, flow, roles),
                        .notes = step.notes,
                        .seesVelocity = step.seesVelocity,
                        .seesTime = step.seesTime};
    reading.roles.emplace_back(roles.form == Roles::Form::FirstOrder ? "y" : "x", shownKey(roles.x.key));
    if (roles.form != Roles::Form::FirstOrder)
        reading.roles.emplace_back(roles.form == Roles::Form::TwoPositions ? "x_prev" : "v",
                                   shownKey(roles.partner.key) +
                                       (roles.partner.key.ends_with("@-1") ? "[n-1]" : ""));
    if (roles.step >= 0)
        reading.roles.emplace_back(roles.stepPower == 1   ? "dt"
                                   : roles.stepPower == 2 ? "dt^2"
                                                          : "1/dt",
                                   nameOfValue(flow, roles.step));
    if (roles.lastStep >= 0)
        reading.roles.emplace_back("dt_prev", nameOfValue(flow, roles.lastStep));
    if (step.keptInput >= 0)
        reading.roles.emplace_back("a_prev", nameOfValue(flow, step.keptInput));
    for (const Value& value : flow.values)
        if ((value.kind == Value::Kind::Input || value.kind == Value::Kind::Assigned) &&
            std::ranges::count(reading.names, shownKey(value.name)) == 0)
            reading.names.push_back(shownKey(value.name));

    const auto tell = [&](const Finding& note) { addNote(reading.notes, note); };
    const auto concerns = [](const std::string& key, const Carried& variable) {
        // A loop that is left out has its own name for the body, so the same member is enough.
        const bool isSameMember =
            key.find_first_of(".[") != std::string::npos && bareName(key) == bareName(variable.key);
        return !variable.key.empty() && (shownKey(variable.key).starts_with(shownKey(key)) ||
                                         key.starts_with(variable.key + ".") || isSameMember);
    };
    const auto concernsStage = [&](const std::string& key) {
        return std::ranges::any_of(step.sums, [&](const auto& sum) {
            const std::string& name = flow[sum.first].name;
            return !name.empty() && (key == name || key.starts_with(name + "."));
        });
    };
    for (const auto& [key, note] : flow.omissions)
        if (key.empty() || concerns(key, roles.x) || concerns(key, roles.partner) || concernsStage(key))
            tell(note);
    for (const Value& value : flow.values)
        for (const int factor : value.operands)
            if (!step.hasForce && value.operation == Operation::Multiply &&
                flow[factor].kind == Value::Kind::Assigned &&
                flow[flow.originOf(factor)].kind == Value::Kind::Number &&
                flow[flow.originOf(factor)].number == 0)
                tell(
                    {flow[factor].line,
                     phrase(
                         "“%1” is set to 0 here, so nothing pushes. Leave this line out to grade the step under the test force.")
                         .arg(shownKey(flow[factor].name))});
    for (const auto& [line, call] : inPlace)
        if (std::ranges::count(reading.lines, line, &RuleLine::line) > 0)
            tell(
                {line,
                 phrase(
                     "%1(…) is read as leaving its vector as it was. In p5.js, three.js and libGDX it changes that vector, so copy it first.")
                     .arg(call)});
    return reading;
}

} // namespace dtlab::code
