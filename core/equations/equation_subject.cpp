#include "core/equations/equation_subject.h"

#include "core/language/characters.h"

#include <algorithm>
#include <utility>

namespace dtlab {

void EquationSubject::set(const std::string& name, double value)
{
    std::erase_if(values, [&](const Assignment& old) { return nameKey(old.name) == nameKey(name); });
    values.push_back({.name = name, .value = value});
}

void EquationSubject::setMethods(std::vector<Method> chosen)
{
    methods = std::move(chosen);
    std::erase_if(runs, [](const Variation& run) { return run.method.has_value(); });
}

void EquationSubject::dropUnfitMethods(const System& system)
{
    const auto unfit = [&](const Method& method) {
        return !checkApplies(method, system, stepping.tolerance.has_value());
    };
    std::erase_if(runs, [&](const Variation& run) { return run.method && unfit(*run.method); });
    if (methods && std::erase_if(*methods, unfit) > 0 && methods->empty())
        methods.reset();
}

std::vector<std::string> linesOf(const std::vector<Equation>& equations)
{
    std::vector<std::string> lines;
    lines.reserve(equations.size());
    for (const Equation& equation : equations)
        lines.push_back(equation.value.place.excerpt);
    return lines;
}

} // namespace dtlab
