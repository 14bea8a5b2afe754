#include "core/code/usage.h"

#include "core/code/hints.h"

#include <algorithm>
#include <span>

namespace dtlab::code {

const Expr* containerIn(const Expr& source)
{
    if (source.kind != Expr::Kind::Call)
        return source.isPath() ? &source : nullptr;
    const Expr& callee = source.operands[0];
    if (source.operands.size() == 1 && callee.kind == Expr::Kind::Member)
        return containerIn(callee.operands[0]);
    return callee.text == "enumerate" && source.operands.size() == 2 ? containerIn(source.operands[1])
                                                                     : nullptr;
}

bool countsPartners(const Statement& loop, const std::string& variable, const Variables::Frame& outer)
{
    std::map<std::string, int> uses;
    for (const auto& [name, key] : outer.aliases)
        uses[key] = outer.counters.empty() ? 0 : 2;
    forEachExpr(loop.body, [&](const Expr& part) {
        if (part.kind == Expr::Kind::Index && part.operands.size() > 1) {
            const std::string symbol = subscriptOf(part.operands[1]).symbol;
            uses[part.operands[0].spelling()] |= symbol == variable                ? 1
                                                 : outer.counters.contains(symbol) ? 2
                                                                                   : 0;
        }
    });
    return std::ranges::any_of(uses, [](const auto& use) { return use.second == 3; });
}

bool assignsWithin(const Statements& body, const std::string& name, bool membersOnly)
{
    bool assigns = false;
    forEachStatement(body, [&](const Statement& statement) {
        for (const Expr& target : statement.targets)
            assigns =
                assigns || (target.rootName() == name && (!membersOnly || target.kind != Expr::Kind::Name));
    });
    return assigns;
}

std::size_t valuesReturnedBy(const Statement& function)
{
    int returns = 0;
    bool fillsArray = false;
    forEachStatement(function.body, [&](const Statement& statement) {
        const bool isReturn = statement.kind == Statement::Kind::Return;
        returns += isReturn ? 1 : 0;
        fillsArray = fillsArray || (!isReturn && statement.value.kind == Expr::Kind::List);
        for (const Expr& target : statement.targets)
            fillsArray = fillsArray || (target.kind == Expr::Kind::Index &&
                                        target.operands.back().kind == Expr::Kind::Number);
    });
    const Statement& last = function.body.back();
    if (returns != 1 || last.kind != Statement::Kind::Return || fillsArray)
        return 0;
    return last.value.kind == Expr::Kind::List
               ? (last.value.operands.size() > 1 ? last.value.operands.size() : 0)
               : 1;
}

bool namesObject(const Statement& assignment, const Statements& around)
{
    const std::string& name = assignment.targets[0].text;
    int uses = 0;
    int usesOfMembers = 0;
    forEachExpr(around, [&](const Expr& part) {
        uses += part.isName(name) ? 1 : 0;
        usesOfMembers += part.kind == Expr::Kind::Member && part.operands[0].isName(name) ? 1 : 0;
    });
    const bool isElement = assignment.value.kind == Expr::Kind::Index || assignment.value.isReference;
    return usesOfMembers > 0 &&
           (isElement || (uses == usesOfMembers + 1 && assignsWithin(around, name, true)));
}

std::vector<const Expr*> outputsOf(const Expr& call, const Statements& around, const Statements& step)
{
    std::vector<const Expr*> outputs;
    for (const Expr& argument :
         std::span(call.operands).subspan(call.operands.size() > 2 ? 1 : call.operands.size())) {
        const auto isElement = [&](const Expr& part) {
            return part.kind == Expr::Kind::Index && part.rootName() == argument.text;
        };
        bool isUsed = false;
        forEachExpr(around, [&](const Expr& part) {
            isUsed = isUsed || (part.kind == Expr::Kind::Arithmetic &&
                                std::ranges::any_of(part.operands, [&](const Expr& operand) {
                                    return isElement(operand) ||
                                           (argument.isReference && operand.rootName() == argument.text);
                                }));
        });
        if (argument.kind == Expr::Kind::Name && isUsed && !assignsWithin(around, argument.text, false) &&
            !assignsWithin(step, argument.text, false) && !namesAny(argument.text, {"m", "mass", "masses"}))
            outputs.push_back(&argument);
    }
    return outputs;
}

} // namespace dtlab::code
