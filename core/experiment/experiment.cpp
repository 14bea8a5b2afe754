#include "core/experiment/experiment.h"

#include "core/language/characters.h"

#include <utility>

namespace dtlab {

void Stepping::overrideWith(const Stepping& other)
{
    if (!other.dt.empty())
        dt = other.dt;
    if (other.duration || other.steps) {
        duration = other.duration;
        steps = other.steps;
    }
    tolerance = other.tolerance ? other.tolerance : tolerance;
    precision = other.precision ? other.precision : precision;
    direction = other.direction ? other.direction : direction;
}

void Experiment::set(const std::string& name, double value)
{
    std::erase_if(values, [&](const Assignment& old) { return nameKey(old.name) == nameKey(name); });
    values.push_back({.name = name, .value = value});
}

void Experiment::takeFigureOf(const Experiment& other)
{
    figure = other.figure;
    axes = other.axes;
}

void Experiment::setMethods(std::vector<Method> chosen)
{
    methods = std::move(chosen);
    std::erase_if(runs, [](const Variation& run) { return run.method.has_value(); });
}

} // namespace dtlab
