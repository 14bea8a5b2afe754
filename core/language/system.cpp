#include "core/language/system.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"

#include <algorithm>
#include <set>

namespace dtlab {
namespace {

Result<void> checkNames(const std::vector<Equation>& equations)
{
    std::set<std::string> seen;
    int variables = 0;
    for (const Equation& equation : equations) {
        const std::string key = nameKey(equation.name);
        if (key == "t" || key == "pi" || functionNamed(key))
            return failure(phrase("“%1” already has a meaning. Choose another name.")
                               .arg(equation.name)
                               .at(equation.namePlace));
        if (!seen.insert(key).second)
            return failure(phrase("“%1” has two equations.").arg(equation.name).at(equation.namePlace));
        variables += equation.order;
        if (variables > limits::variables)
            return failure(phrase("A system may have at most %1 variables.")
                               .arg(limits::variables)
                               .at(equation.namePlace));
    }
    if (variables == 0)
        return failure(phrase("No equation has a derivative, so there is nothing to step. Try x'' = -x.")
                           .at(equations.empty() ? Place{} : equations.front().namePlace));
    return {};
}

/// Lays out the state and gives every name its meaning.
System declare(const std::vector<Equation>& equations)
{
    System system{.equations = equations};
    std::vector<std::string> velocities;
    for (const Equation& equation : equations) {
        system.scope.definitions[nameKey(equation.name) + std::string(equation.order, '\'')] = equation.value;
        if (equation.order >= 1)
            system.variables.push_back(equation.name);
        if (equation.order == 2)
            velocities.push_back(equation.name + "'");
    }
    system.declaredCount = system.size();
    system.variables.insert(system.variables.end(), velocities.begin(), velocities.end());

    system.scope.addInput("t");
    for (const std::string& variable : system.variables)
        system.scope.addInput(nameKey(variable));
    if (velocities.size() == 1 && !system.scope.knows("v"))
        system.scope.inputs["v"] = system.size();
    system.start.resize(system.size());
    return system;
}

/// Names used but not defined, including those that only count once they are given a value: e, and k in
/// k(x+1).
std::vector<const Term*> undefinedTerms(const std::vector<Equation>& equations, const Scope& scope)
{
    std::vector<const Term*> terms;
    for (const Equation& equation : equations)
        for (const Term& term : equation.value.terms) {
            const std::string key = nameKey(term.name);
            if (term.kind == Term::Kind::Name && !scope.knows(key) && key != "pi" && !key.ends_with('\''))
                terms.push_back(&term);
        }
    return terms;
}

Result<void> assign(System& system, const std::vector<Assignment>& assignments)
{
    std::vector<std::string> parameters;
    std::set<std::string> keys;
    for (const Term* term : undefinedTerms(system.equations, system.scope))
        if (keys.insert(nameKey(term->name)).second)
            parameters.push_back(term->name);

    for (const Assignment& assignment : assignments) {
        const std::string key = nameKey(assignment.name);
        if (key == "t") {
            system.startTime = assignment.value;
        } else if (const std::optional<int> index = system.indexOf(key)) {
            system.start[*index] = assignment.value;
        } else if (keys.contains(key)) {
            system.scope.constants[key] = assignment.value;
        } else if (!assignment.inherited) {
            if (system.scope.definitions.contains(key))
                return failure(phrase("“%1” is given by its equation, so it cannot be set.")
                                   .arg(assignment.name)
                                   .at(assignment.place));
            parameters.insert(parameters.end(), system.variables.begin(), system.variables.end());
            return failure(withSuggestion(
                phrase("The equations have no “%1” to set.").arg(assignment.name).at(assignment.place),
                assignment.name, parameters));
        }
    }
    for (const std::string& name : parameters)
        if (const auto given = system.scope.constants.find(nameKey(name));
            given != system.scope.constants.end())
            system.parameters.push_back({.name = name, .value = given->second});
    return {};
}

Result<void> compileAll(System& system)
{
    // The rate of a variable is its name with one more prime: an input for a position, else a definition.
    std::vector<std::string> rates;
    rates.reserve(system.variables.size());
    for (const std::string& variable : system.variables)
        rates.push_back(variable + "'");
    const Result<Program> program = compile(system.scope, rates);
    if (!program)
        return failure(program.error());
    system.rates = *program;

    // A mistake in a quantity that nothing uses is still a mistake.
    std::vector<Expression> quantities;
    for (const Equation& equation : system.equations)
        if (equation.order == 0)
            quantities.push_back(equation.value);
    if (const Result<Program> all = compile(system.scope, quantities); !all)
        return failure(all.error());
    if (system.scope.definitions.contains("energy"))
        system.energy = compile(system.scope, std::vector<std::string>{"energy"}).value();
    return {};
}

} // namespace

bool System::dependsOnVelocity() const
{
    return rates.dependsOn(1 + declaredCount, size() - declaredCount, declaredCount);
}

std::optional<int> System::indexOf(std::string_view name) const
{
    const auto found = scope.inputs.find(nameKey(name));
    return found == scope.inputs.end() || found->second == 0 ? std::nullopt
                                                             : std::optional(found->second - 1);
}

double System::valueOf(std::string_view name) const
{
    if (const std::optional<int> index = indexOf(name))
        return start[*index];
    const auto parameter = scope.constants.find(nameKey(name));
    return name == "t" ? startTime : parameter == scope.constants.end() ? 0 : parameter->second;
}

Result<System> buildSystem(const std::vector<Equation>& equations, const std::vector<Assignment>& assignments)
{
    if (const Result<void> checked = checkNames(equations); !checked)
        return failure(checked.error());
    System system = declare(equations);
    return assign(system, assignments).and_then([&] { return compileAll(system); }).map([&] {
        return system;
    });
}

Result<void> addJump(System& system, const Jump& jump)
{
    std::vector<std::string> outputs = system.variables;
    for (const auto& [name, value] : jump.gives) {
        const std::optional<int> index = system.indexOf(name);
        if (!index)
            return failure(
                withSuggestion(phrase("The equations have no “%1” to set.").arg(name).at(jump.place), name,
                               system.variables));
        outputs[*index] = value;
    }
    return marginOf(jump.when, jump.place)
        .and_then([&](const std::string& margin) {
            outputs.push_back(margin);
            return compile(system.scope, outputs, jump.place);
        })
        .map([&](const Program& program) { system.jumps.push_back(program); });
}

Result<std::string> marginOf(const std::string& comparison, const Place& place)
{
    const std::size_t sign = comparison.find_first_of("<>");
    if (sign == std::string::npos || comparison.find_first_of("<>", sign + 1) != std::string::npos)
        return failure(phrase("Compare two things with < or >, as in: x < 0").at(place));
    const std::string left = "(" + comparison.substr(0, sign) + ")";
    const bool orEqual = comparison[sign + 1] == '=';
    const std::string right = "(" + comparison.substr(sign + (orEqual ? 2 : 1)) + ")";
    // Too small to change any difference but zero.
    return (comparison[sign] == '<' ? right + " - " + left : left + " - " + right) +
           (orEqual ? " + 1e-300" : "");
}

std::vector<std::string> freeNames(const std::vector<Equation>& equations)
{
    std::vector<std::string> names;
    std::set<std::string> keys;
    for (const Term* term : undefinedTerms(equations, declare(equations).scope)) {
        // One letter before "(" is a factor, as in k(x - 1); a word is more likely a misspelt function.
        const bool misspeltFunction = term->likeCall && term->name.size() > 2;
        if (!misspeltFunction && term->name != "e" && keys.insert(nameKey(term->name)).second)
            names.push_back(term->name);
    }
    return names;
}

} // namespace dtlab
