#pragma once

#include <functional>
#include <string>
#include <vector>

// What the usual languages have in common: enough to follow the arithmetic of a step.

namespace dtlab::code {

struct Expr {
    enum class Kind {
        Number,
        Name,
        Member,     ///< Of operands[0]; `text` is the member's name.
        Index,      ///< operands[0], at the rest.
        Call,       ///< Of operands[0], with the rest.
        Arithmetic, ///< `text` is + - * / or ^. With one operand, it is a negation.
        List,       ///< [a, b], (a, b) or {a, b}.
        /// A comparison, a choice, a text: a value that depends on its operands, we need not know how.
        Other,
        Unreadable,
    };

    Kind kind = Kind::Unreadable;
    std::string text;
    double number = 0;
    std::vector<Expr> operands;
    bool isReference = false; ///< Passed as &x, `ref x` or `out x`.

    bool isName(std::string_view name) const { return kind == Kind::Name && text == name; }
    bool isZero() const { return kind == Kind::Number && number == 0; }
    /// Whether it names a place that can be assigned to: x, p.x, or x[i].
    bool isPath() const;
    /// The p of p.pos[i].x; empty unless it is a path.
    std::string rootName() const;
    /// The same for the same expression, however it is spaced.
    std::string spelling() const;
    /// Visits it and all within it.
    void forEach(const std::function<void(const Expr&)>& visit) const;
};

/// The two joined by + - * / ^ or %.
Expr arithmetic(const std::string& sign, const Expr& left, Expr right);

struct Statement {
    enum class Kind {
        Assign,
        Evaluate, ///< A call, for what it does.
        Return,
        Loop,
        Branch,
        Function, ///< Or a class.
        Block,
    };

    Kind kind = Kind::Evaluate;
    int line = 0;
    std::vector<Expr> targets; ///< Several in `x, v = ...`. x += y is held as x = x + y.
    /// What is assigned, returned or called; what a loop goes through; a branch's condition.
    Expr value;
    bool declares = false;
    bool continuesChoice = false;   ///< An `else`, or a later `case`.
    std::string name;               ///< Of a function.
    std::vector<std::string> names; ///< A function's parameters, a loop's variables, or a block's locals.
    std::vector<Statement> body;
};

using Statements = std::vector<Statement>;

/// Visits each statement, and those within it but for the bodies of functions.
void forEachStatement(const Statements& statements, const std::function<void(const Statement&)>& visit);
/// Likewise every part of every expression, the targets too.
void forEachExpr(const Statements& statements, const std::function<void(const Expr&)>& visit);

} // namespace dtlab::code
