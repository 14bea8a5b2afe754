#include "core/stepping/stepping.h"

#include <cmath>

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
    absoluteTolerance = other.absoluteTolerance ? other.absoluteTolerance : absoluteTolerance;
    precision = other.precision ? other.precision : precision;
    direction = other.direction ? other.direction : direction;
}

Result<Schedule> scheduleOf(const Stepping& stepping)
{
    if (stepping.absoluteTolerance && !stepping.tolerance)
        return failure(
            phrase("An absolute tolerance needs a tolerance beside it, such as --tolerance 1e-6."));
    Result<Schedule> schedule;
    if (stepping.steps)
        schedule = scheduleOfSteps(stepping.dt, *stepping.steps);
    else if (stepping.tolerance)
        schedule = Schedule{.dt = stepping.dt, .duration = stepping.duration.value_or(0)};
    else
        schedule = scheduleOfDuration(stepping.dt, stepping.duration.value_or(0));
    if (!schedule)
        return schedule;
    if (!std::isfinite(2 * schedule->duration))
        return failure(phrase("That duration is too long to be stored. Use a smaller dt or fewer steps."));
    schedule->tolerance = stepping.tolerance;
    schedule->absoluteTolerance = stepping.absoluteTolerance;
    schedule->direction = stepping.direction.value_or(Direction::Forward);
    return schedule;
}

Field stepField(std::vector<double>& dt)
{
    const auto read = [&](Reader& in, const Node& node) {
        for (const Node& item : Reader::list(node))
            dt.push_back(in.number(item, positive));
    };
    const auto value = [&] { return dt.size() == 1 ? nodeOf(dt[0]) : nodeOf(dt); };
    return Field{"dt", read, value}.called(phrase("Step Δt"), "s").onlyIf(!dt.empty());
}

Fields timingFields(Stepping& stepping)
{
    Field steps = field("steps", stepping.steps, Bounds{0, limits::steps}).called(phrase("Steps"));
    steps.read = [&, read = steps.read](Reader& in, const Node& node) {
        if (stepping.duration)
            in.fail(phrase("Give either “steps” or “duration”, not both."), node);
        read(in, node);
    };
    return {stepField(stepping.dt),
            field("duration", stepping.duration, notNegative).called(phrase("Duration"), "s"), steps};
}

Fields steppingFields(Stepping& stepping)
{
    const Keywords<Precision> precisions{{Precision::Double, "double"}, {Precision::Single, "single"}};
    return timingFields(stepping) +
           Fields{field("tolerance", stepping.tolerance, Bounds{1e-15, 1}).called(phrase("Tolerance")),
                  field("atol", stepping.absoluteTolerance, Bounds{1e-300, 1e300})
                      .called(phrase("Absolute tolerance")),
                  field("precision", stepping.precision, precisions).called(phrase("Precision")),
                  field("direction", stepping.direction, directions()).called(phrase("Direction"))};
}

bool isSteppingKey(const std::string& key)
{
    Stepping any;
    return std::ranges::count(steppingFields(any), key, &Field::name) > 0;
}

const Keywords<Direction>& directions()
{
    static const Keywords<Direction> all{
        {Direction::Forward, "forward", phrase("Run forwards")},
        {Direction::Backward, "backward", phrase("Run backwards")},
        {Direction::ThereAndBack, "there-and-back", phrase("Run there and back")}};
    return all;
}

} // namespace dtlab
