#include "core/language/name_uses.h"

#include "core/language/characters.h"

#include <algorithm>

namespace dtlab {
namespace {

void addUses(std::vector<NameUse>& uses, const Expression& expression,
             const std::vector<std::string>& locals = {})
{
    for (const Term& term : expression.terms)
        if (term.kind == Term::Kind::Name && std::ranges::count(locals, nameKey(term.name)) == 0)
            uses.push_back({nameKey(term.name), &term, &expression});
}

/// The names that the rates and the start values need, at first hand or through a definition.
std::set<std::string> namesThatMatter(const System& system)
{
    std::vector<NameUse> waiting;
    for (const Equation& equation : system.equations())
        if (equation.order > 0)
            addUses(waiting, equation.value);
    for (const StartValue& start : system.text->starts) {
        addUses(waiting, start.value);
        if (start.time)
            addUses(waiting, *start.time);
    }
    std::set<std::string> keys;
    while (!waiting.empty()) {
        const std::string key = waiting.back().key;
        waiting.pop_back();
        if (!keys.insert(key).second)
            continue;
        if (system.scope.definitions.contains(key))
            addUses(waiting, system.scope.definitions.at(key));
        if (system.scope.functions.contains(key))
            addUses(waiting, system.scope.functions.at(key).value, system.scope.functions.at(key).parameters);
    }
    return keys;
}

/// The x of x0 and x_0; empty for any other name.
std::string ownerOfStart(const std::string& key)
{
    return !key.ends_with('0') ? "" : key.substr(0, key.size() - (key.ends_with("_0") ? 2 : 1));
}

Doubt unusedDoubt(const System& system, const std::string& name, const Place& place)
{
    const std::string owner = ownerOfStart(nameKey(name));
    if (!system.indexOf(owner))
        return {phrase("“%1” is defined, but no equation uses it.").arg(name).at(place), {}, nameKey(name)};
    const std::string start = ownerOfStart(name) + "(0)";
    return {phrase("“%1” is defined, but no equation uses it. A start value is written %2 = …")
                .arg(name)
                .arg(start)
                .at(place),
            Rewrite{phrase("Start from it"), place, start}, nameKey(name)};
}

} // namespace

std::vector<NameUse> nameUses(const EquationSet& text)
{
    std::vector<NameUse> uses;
    for (const Equation& equation : text.equations)
        addUses(uses, equation.value);
    for (const auto& [key, value] : text.scope.definitions)
        addUses(uses, value);
    for (const auto& [key, function] : text.scope.functions)
        addUses(uses, function.value, function.parameters);
    for (const StartValue& start : text.starts) {
        addUses(uses, start.value);
        if (start.time)
            addUses(uses, *start.time);
    }
    return uses;
}

std::vector<NameUse> undefinedNames(const System& system)
{
    std::vector<NameUse> uses = nameUses(*system.text);
    std::erase_if(uses, [&](const NameUse& use) {
        return system.scope.knows(use.key) || system.scope.functions.contains(use.key) || use.key == "pi" ||
               use.key.ends_with('\'');
    });
    return uses;
}

std::set<std::string> startValueNames(const System& system)
{
    std::set<std::string> keys;
    for (const NameUse& use : undefinedNames(system))
        if (const std::string owner = ownerOfStart(use.key);
            system.scope.inputs.contains(owner) || system.scope.definitions.contains(owner))
            keys.insert(use.key);
    if (!keys.empty())
        for (const std::string& key : namesThatMatter(system))
            keys.erase(key);
    return keys;
}

bool isStrayMember(const System& system, const std::string& key)
{
    const std::string stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
    return stem != key && std::ranges::any_of(system.scope.families, [&](const std::string& family) {
               return stem == family || stem == family + "_" || stem == family + "_minus";
           });
}

Result<void> checkMembers(const System& system)
{
    for (const NameUse& use : undefinedNames(system)) {
        if (!isStrayMember(system, use.key))
            continue;
        const std::size_t digits = use.key.find_last_not_of("0123456789") + 1;
        const std::size_t minus = use.key.find("_minus");
        std::string family = use.key.substr(0, std::min(minus, digits));
        family.resize(family.size() - (family.ends_with('_') ? 1 : 0));
        return failure(
            phrase(
                "This reaches %1, which has no equation. Give that end of the family a line of its own, such as %1 = 0.")
                .arg(family + (minus == std::string::npos ? "[" : "[-") + use.key.substr(digits) + "]")
                .at(use.place()));
    }
    return {};
}

void noteUses(System& system)
{
    std::set<std::string> used{"energy"};
    used.insert(system.text->counts.begin(), system.text->counts.end());
    for (const NameUse& use : nameUses(*system.text)) {
        used.insert(use.key);
        if (system.scope.knows(use.key) || !system.scope.starts.contains(use.key))
            continue;
        used.insert(ownerOfStart(use.key));
        addDoubt(system.doubts, {phrase("“%1” is read as the value of %2 at the start.")
                                     .arg(use.term->name)
                                     .arg(ownerOfStart(use.term->name))
                                     .at(use.place()),
                                 parameterCalled(use.term->name)});
    }
    for (const std::vector<Equation>* list : {&system.equations(), &system.text->parameters})
        for (const Equation& equation : *list)
            if (equation.order == 0 && !used.contains(nameKey(equation.name)) &&
                !isStrayMember(system, nameKey(equation.name)))
                addDoubt(system.doubts, unusedDoubt(system, equation.name, equation.namePlace));
    for (const auto& [key, function] : system.scope.functions)
        if (!used.contains(key))
            addDoubt(system.doubts, unusedDoubt(system, key, function.value.place));
}

} // namespace dtlab
