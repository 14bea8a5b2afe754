#include "core/code/roles.h"

#include "core/base/text.h"
#include "core/code/hints.h"
#include "core/code/polynomials.h"
#include "core/code/possible_roles.h"

#include <algorithm>

namespace dtlab::code {
namespace {

bool answersTo(const std::string& key, std::string name)
{
    for (const std::string_view owner : {"this.", "this->", "self."})
        name.erase(0, name.starts_with(owner) ? owner.size() : 0);
    if (const std::size_t arrow = name.find("->"); arrow != std::string::npos)
        name.replace(arrow, 2, ".");
    const std::string shown = shownKey(key);
    const auto member = [](const std::string& path) { return path.substr(path.find('.') + 1); };
    return shown == name || shown.starts_with(name + "[") || shown.ends_with("." + name) ||
           (member(shown) == member(name) && member(name) != name);
}

bool agreesWith(const Roles& roles, const Flow& flow, const Names& names)
{
    return std::ranges::all_of(names, [&](const auto& entry) {
        const auto& [role, name] = entry;
        if (role == "dt")
            return roles.step >= 0 && answersTo(nameOfValue(flow, roles.step), name);
        if (role == "x" || role == "y")
            return answersTo(roles.x.key, name) && (role == "x" || roles.form == Roles::Form::FirstOrder);
        if (role == "v" || role == "x_prev")
            return answersTo(roles.partner.key, name) &&
                   (role == "v") == (roles.form == Roles::Form::PositionAndVelocity);
        return true;
    });
}

Message whyNoRoles(const Flow& flow, const std::vector<Carried>& carried)
{
    for (int id = flow.firstOfStep; id < std::ssize(flow.values); ++id)
        if (flow[id].kind == Value::Kind::Unreadable)
            return unreadableLine().at({.line = flow[id].line});
    for (const Value& value : flow.values)
        if (value.kind == Value::Kind::Call &&
            (bareName(value.name).starts_with("moveand") || bareName(value.name) == "move"))
            return phrase(
                       "The engine moves the position here, out of sight. Write what it does, as in position += velocity * delta.")
                .at({.line = value.line});
    if (carried.empty())
        return phrase(
                   "No line carries a value from one step to the next, as x += v * dt does. Paste the lines that do.")
            .at({.line = 1});

    const Polynomials all(flow, -1);
    const Carried& last = *std::ranges::max_element(
        carried, {}, [](const Carried& each) { return std::pair(soundsLikePosition(each.key), each.after); });
    // It may move by a velocity that is overwritten.
    for (const Carried& other : carried)
        if (other.key != last.key && !all[other.after].contains({{other.before, 1}}) &&
            coefficientOf(all[last.after], {{last.before, 1}}) == 1 &&
            std::ranges::any_of(all[last.after],
                                [&](const auto& term) { return term.first.contains(other.before); }))
            return notCarriedOn(other.key, flow[other.after].line);
    std::vector<std::string> others;
    for (const auto& [monomial, coefficient] : all[last.after])
        for (const auto& [value, power] : monomial)
            if (const std::string name = nameOfValue(flow, value);
                value != last.before && !name.empty() && !name.starts_with('[') && !soundsLikeStep(name) &&
                std::ranges::count(others, name) == 0)
                others.push_back(name);
    if (coefficientOf(all[last.after], {{last.before, 1}}) != 1 || others.empty())
        return notCarriedOn(last.key, flow[last.after].line);
    return phrase(
               "“%1” moves by “%2”, but no line adds to that. Paste the line that changes the velocity too, in the form v += a * dt.")
        .arg(shownKey(last.key))
        .arg(joined(others, ", "))
        .at({.line = flow[last.after].line});
}

} // namespace

Result<std::vector<Roles>> rolesIn(const Flow& flow, const Names& names)
{
    for (const auto& [key, input] : flow.inputs)
        if (key.ends_with("@1") && flow.assignments.contains(key))
            return failure(
                (flow[input].line == flow[flow.assignments.at(key).front()].line
                     ? phrase(
                           "The new “%1” stands on both sides, so this is an equation to solve. Give an implicit method as a tableau.")
                     : phrase(
                           "The new “%1” is read here, before the line that sets it. If the old one was meant, change its index."))
                    .arg(shownKey(key))
                    .at({.line = flow[input].line}));
    const std::vector<Carried> carried = carriedIn(flow);
    const std::vector<Roles> found = possibleRoles(flow, carried, names.contains("dt"));
    if (found.empty())
        return failure(whyNoRoles(flow, carried));

    const auto best =
        std::ranges::find_if(found, [&](const Roles& roles) { return agreesWith(roles, flow, names); });
    if (best == found.end() && names.contains("x") && names.contains("v") &&
        answersTo(found[0].x.key, names.at("x")))
        return failure(
            phrase("The data does not flow as those names say. No line moves “%1” by “%2” times the step.")
                .arg(names.at("x"))
                .arg(names.at("v"))
                .at({.line = flow[found[0].x.after].line}));
    if (best == found.end())
        return failure(phrase("The data does not flow as those names say. “%1” is what moves here.")
                           .arg(shownKey(found[0].x.key))
                           .at({.line = flow[found[0].x.after].line}));
    std::vector<Roles> cast{*best};
    for (const Roles& other : found) {
        const auto sharesVariable = [&](const Roles& chosen) {
            return chosen.x.key == other.x.key || chosen.partner.key == other.x.key ||
                   chosen.x.key == other.partner.key;
        };
        const bool isRival =
            other.fitness == best->fitness && other.x.key == best->x.key && other.step != best->step &&
            best->step >= 0 && other.step >= 0 &&
            !areAlike(Polynomials(flow, -1)[other.step], Polynomials(flow, -1)[best->step]) &&
            other.stepPower == best->stepPower &&
            !(soundsLikeStep(nameOfValue(flow, other.step)) && soundsLikeStep(nameOfValue(flow, best->step)));
        if (isRival && !names.contains("dt"))
            return failure(
                phrase(
                    "Either “%1” or “%2” could be the step. Say which in a comment, as in: # read as: dt=%1")
                    .arg(nameOfValue(flow, best->step))
                    .arg(nameOfValue(flow, other.step))
                    .at({.line = flow[best->x.after].line}));
        if (other.step == best->step && other.stepPower == best->stepPower && other.form == best->form &&
            std::ranges::none_of(cast, sharesVariable))
            cast.push_back(other);
    }
    return cast;
}

} // namespace dtlab::code
