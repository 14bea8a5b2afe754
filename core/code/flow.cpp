#include "core/code/flow.h"

#include "core/base/text.h"

#include <algorithm>

namespace dtlab::code {

int Flow::originOf(int id) const
{
    while (values[id].kind == Value::Kind::Assigned)
        id = values[id].operands[0];
    return id;
}

int Flow::heldBefore(const std::string& key, int when) const
{
    int held = inputs.contains(key) ? inputs.at(key) : -1;
    const std::string next = key.ends_with("@0") ? key.substr(0, key.size() - 1) + "1" : key;
    for (const std::string& each : {key, next})
        for (const int id : assignments.contains(each) ? assignments.at(each) : std::vector<int>())
            held = id < when && (id > held || values[held].kind == Value::Kind::Input) ? id : held;
    return held;
}

void addNote(std::vector<Finding>& notes, const Finding& note)
{
    if (std::ranges::count(notes, note) == 0)
        notes.push_back(note);
}

Message unreadableLine()
{
    return phrase("This line cannot be read. Write it as plain arithmetic, as in x = x + v * dt.");
}

Message notCarriedOn(const std::string& key, int line)
{
    return phrase(
               "“%1” is not carried on as a step does it, by adding to it. Write the step as in v += a * dt and x += v * dt.")
        .arg(shownKey(key))
        .at({.line = line});
}

std::string shownKey(const std::string& key)
{
    const std::string name = key.substr(key.rfind(':') + 1);
    return name.substr(0, name.find('@'));
}

std::string nameOfValue(const Flow& flow, int id)
{
    const Value& value = flow[id];
    if (value.kind == Value::Kind::Number)
        return exactText(value.number);
    if (value.kind == Value::Kind::Arithmetic && value.operation == Operation::Subtract &&
        flow[value.operands[0]].name.ends_with("@1"))
        return shownKey(flow[value.operands[0]].name) + "[n+1] - " + shownKey(flow[value.operands[1]].name) +
               "[n]";
    return shownKey(value.name.substr(value.name.starts_with('[') && value.name.back() != ']' ? 1 : 0));
}

} // namespace dtlab::code
