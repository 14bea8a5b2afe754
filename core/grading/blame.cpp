#include "core/grading/blame.h"

#include <algorithm>
#include <ranges>

namespace dtlab {
namespace {

using Instruction = Rule::Instruction;

template <class Predicate>
int lastLineWhere(const Method& method, const Predicate& predicate)
{
    for (const Instruction& instruction : method.rule.instructions | std::views::reverse)
        if (predicate(instruction))
            return instruction.line;
    return 0;
}

} // namespace

int lineThatSets(const Method& method, Rule::Given given)
{
    return lastLineWhere(method, [&](const Instruction& one) { return one.result == given; });
}

int lineThatReads(const Method& method, Rule::Given given)
{
    return lastLineWhere(method, [&](const Instruction& one) {
        return one.kind == Instruction::Kind::Arithmetic &&
               (one.operands[0] == given || one.operands[1] == given);
    });
}

int lineOfCall(const Method& method, std::size_t n)
{
    for (const Instruction& one : method.rule.instructions)
        if ((one.kind == Instruction::Kind::Acceleration || one.kind == Instruction::Kind::Slope) && n-- == 0)
            return one.line;
    return 0;
}

int lineOfLastCall(const Method& method, const ReportCard& card)
{
    return lineOfCall(method, static_cast<std::size_t>(std::max(card.cost - 1, 0.0)));
}

int lineOfBareForce(const Method& method)
{
    return lastLineWhere(method, [](const Instruction& one) { return one.isBare; });
}

} // namespace dtlab
