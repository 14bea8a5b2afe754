#include "core/code/code_syntax.h"

#include "core/base/text.h"

#include <utility>

namespace dtlab::code {

bool Expr::isPath() const
{
    return !rootName().empty();
}

std::string Expr::rootName() const
{
    return kind == Kind::Name                            ? text
           : kind == Kind::Member || kind == Kind::Index ? operands[0].rootName()
                                                         : "";
}

std::string Expr::spelling() const
{
    std::vector<std::string> parts;
    parts.reserve(operands.size());
    for (const Expr& operand : operands)
        parts.push_back(operand.spelling());
    const auto rest = [&] { return joined({parts.begin() + 1, parts.end()}, ","); };
    switch (kind) {
    case Kind::Number: return exactText(number);
    case Kind::Name: return text;
    case Kind::Member: return parts[0] + "." + text;
    case Kind::Index: return parts[0] + "[" + rest() + "]";
    case Kind::Call: return parts[0] + "(" + rest() + ")";
    default: return "(" + (parts.size() < 2 ? text : "") + joined(parts, text.empty() ? "," : text) + ")";
    }
}

void Expr::forEach(const std::function<void(const Expr&)>& visit) const
{
    visit(*this);
    for (const Expr& operand : operands)
        operand.forEach(visit);
}

Expr arithmetic(const std::string& sign, const Expr& left, Expr right)
{
    return {.kind = sign == "%" ? Expr::Kind::Other : Expr::Kind::Arithmetic,
            .text = sign,
            .operands = {left, std::move(right)}};
}

void forEachStatement(const Statements& statements, const std::function<void(const Statement&)>& visit)
{
    for (const Statement& statement : statements) {
        visit(statement);
        if (statement.kind != Statement::Kind::Function)
            forEachStatement(statement.body, visit);
    }
}

void forEachExpr(const Statements& statements, const std::function<void(const Expr&)>& visit)
{
    forEachStatement(statements, [&](const Statement& statement) {
        statement.value.forEach(visit);
        for (const Expr& target : statement.targets)
            target.forEach(visit);
    });
}

} // namespace dtlab::code
