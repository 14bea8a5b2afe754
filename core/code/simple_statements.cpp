#include "core/code/simple_statements.h"

#include <algorithm>

namespace dtlab::code {
namespace {

/// Where the declared name starts in `const Vec2& p`; 0 if nothing stands before it.
std::size_t endOfType(Words words)
{
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const Word& before = words[i - 1];
        depth += before.opens() ? 1 : before.closes() ? -1 : 0;
        const bool followsType =
            before.isName() || before.isAnyOf({">", "]"}) || (i > 1 && before.isAnyOf({"&", "*", "&&"}));
        // `var [a, b]` declares two names, but var[i] is an element of an array called var.
        const bool isIndex =
            words[i].is("[") && words[i].column == before.column + static_cast<int>(before.text.size());
        const bool unpacks =
            words[i].opens() && !isIndex && before.isAnyOf({"let", "var", "const", "auto", "val"});
        if (depth == 0 && (words[i].isName() ? followsType : unpacks))
            start = i;
    }
    return start;
}

Words withoutAnnotation(Words words)
{
    return words.first(findAtTop(words, [](const Word& word) { return word.is(":"); }));
}

void addAssignment(Statements& statements, Words words, bool isDeclaration)
{
    const std::size_t sign = findAtTop(words, &Word::assigns);
    Words left = withoutAnnotation(words.first(sign));
    const std::size_t typeWords = endOfType(left);
    left = left.subspan(typeWords);
    Words right = words.subspan(sign + 1);
    const bool isFunction = !right.empty() && right[0].is("lambda");
    if (const std::size_t next = findAtTop(right, &Word::assigns);
        next < right.size() && !isFunction && words.size() < 200) {
        addAssignment(statements, right, false); // a = b = 0
        right = right.first(next);
    }

    const Expr target = expressionOf(left);
    Statement assignment{.kind = Statement::Kind::Assign,
                         .line = words[0].line,
                         .targets = target.kind == Expr::Kind::List ? target.operands : std::vector{target},
                         .value = expressionOf(right),
                         .declares = isDeclaration || typeWords > 0};
    if (!words[sign].isAnyOf({"=", ":="}))
        assignment.value = arithmetic(words[sign].text.substr(0, 1), target, assignment.value);
    if (!left.empty() && left[0].is("{") && target.kind == Expr::Kind::List) { // const {x, y} = p
        Expr members{.kind = Expr::Kind::List};
        for (const Expr& name : target.operands)
            members.operands.push_back(
                {.kind = Expr::Kind::Member, .text = name.text, .operands = {assignment.value}});
        assignment.value = members.operands.size() == 1 ? members.operands[0] : members;
    }
    statements.push_back(std::move(assignment));
}

/// `n++`, a call, or a declaration such as `Vec2 old(pos)`.
void addOther(Statements& statements, Words words)
{
    const int line = words[0].line;
    const Expr one{.kind = Expr::Kind::Number, .number = 1};
    if (const bool leads = words[0].isAnyOf({"++", "--"}); leads || words.back().isAnyOf({"++", "--"})) {
        const Expr counter = expressionOf(words.subspan(leads ? 1 : 0, words.size() - 1));
        const std::string sign = (leads ? words[0] : words.back()).text.substr(1);
        statements.push_back({Statement::Kind::Assign, line, {counter}, arithmetic(sign, counter, one)});
        return;
    }
    const std::size_t typeWords = endOfType(words);
    const Expr value = expressionOf(words.subspan(typeWords));
    if (typeWords == 0)
        statements.push_back({Statement::Kind::Evaluate, line, {}, value});
    else if (value.kind == Expr::Kind::Call && value.operands.size() == 2 &&
             value.operands[1].kind != Expr::Kind::Number)
        statements.push_back({Statement::Kind::Assign, line, {value.operands[0]}, value.operands[1], true});
    else
        statements.push_back({.kind = Statement::Kind::Block, .line = line, .names = namesDeclaredIn(words)});
}

} // namespace

Statements simpleStatementsOf(Words words)
{
    Statements statements;
    if (words.empty() ||
        words[0].isAnyOf({"import", "using", "package", "use", "global", "nonlocal", "extends", "typedef"}))
        return statements;
    if (words[0].isAnyOf({"return", "yield"})) {
        if (words.size() > 1)
            statements.push_back(
                {Statement::Kind::Return, words[0].line, {}, expressionOf(words.subspan(1))});
        return statements;
    }
    const std::size_t sign = findAtTop(words, &Word::assigns);
    if (sign == words.size()) {
        addOther(statements, words);
        return statements;
    }

    // A comma after the first sign parts two assignments, or two values of one: a = 1, b = 2 or a, b = 1, 2.
    const auto assigns = [](Words part) { return findAtTop(part, &Word::assigns) < part.size(); };
    const std::vector<Words> parts = splitAtTop(words, ",");
    const bool isDeclaration =
        endOfType(withoutAnnotation(parts[0].first(std::min(sign, parts[0].size())))) > 0;
    const bool hasTypeArguments =
        findAtTop(words.first(sign), [](const Word& word) { return word.is("<"); }) < sign;
    const bool isList = std::ranges::count_if(parts, assigns) > 1 || (isDeclaration && !hasTypeArguments);
    for (const Words part : isList ? parts : std::vector{words})
        if (assigns(part))
            addAssignment(statements, part, isDeclaration);
    return statements;
}

std::vector<std::string> namesDeclaredIn(Words words)
{
    std::vector<std::string> names;
    for (Words part : splitAtTop(words, ",")) {
        part = withoutAnnotation(part.first(findAtTop(part, &Word::assigns)));
        const auto isName = [](const Word& word) { return word.isName(); };
        const Words declared = part.subspan(endOfType(part));
        if (const auto name = std::ranges::find_if(declared, isName);
            name != declared.end() && !name->isAnyOf({"self", "void"}))
            names.push_back(name->text);
    }
    return names;
}

} // namespace dtlab::code
