#include "core/language/syntax.h"

#include <algorithm>
#include <utility>

namespace dtlab {

int Expression::add(Term term)
{
    terms.push_back(std::move(term));
    return root();
}

int Expression::add(Operation operation, int a, int b)
{
    return add({.kind = Term::Kind::Operation, .operation = operation, .a = a, .b = b < 0 ? a : b});
}

int Expression::graft(const Expression& other)
{
    const int offset = root() + 1;
    for (Term term : other.terms) {
        term.a += offset;
        term.b += offset;
        for (int& argument : term.arguments)
            argument += offset;
        add(std::move(term));
    }
    return root();
}

Expression Expression::under(int top) const
{
    std::vector<bool> needed(top + 1);
    needed[top] = true;
    for (int i = top; i >= 0; --i) {
        if (needed[i] && terms[i].kind == Term::Kind::Operation)
            needed[terms[i].a] = needed[terms[i].b] = true;
        for (const int argument : terms[i].arguments)
            needed[argument] = needed[argument] || needed[i];
    }

    Expression part{.place = place};
    std::vector<int> movedTo(top + 1);
    for (int i = 0; i <= top; ++i) {
        if (!needed[i])
            continue;
        Term term = terms[i];
        if (term.kind == Term::Kind::Operation) {
            term.a = movedTo[term.a];
            term.b = movedTo[term.b];
        }
        for (int& argument : term.arguments)
            argument = movedTo[argument];
        movedTo[i] = part.add(std::move(term));
    }
    return part;
}

Rewrite parameterCalled(const std::string& name)
{
    return {phrase("Make “%1” a parameter").arg(name), {}, "par " + name + " = 1"};
}

void addDoubt(std::vector<Doubt>& doubts, Doubt doubt)
{
    constexpr std::size_t mostDoubts = 100;
    if (doubts.size() < mostDoubts && std::ranges::count(doubts, doubt.remark, &Doubt::remark) == 0)
        doubts.push_back(std::move(doubt));
}

} // namespace dtlab
