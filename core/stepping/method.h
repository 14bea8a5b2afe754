#pragma once

#include "core/base/result.h"
#include "core/files/node.h"
#include "core/integrators/tableau.h"
#include "core/language/rule.h"
#include "core/language/system.h"

namespace dtlab {

/// The functions of core/integrators, and a user's own rule.
enum class Formula {
    ForwardEuler,
    BackwardEuler,
    RungeKutta4,
    AdamsBashforth2,
    Bdf2,
    Tableau,
    Rule,
    SemiImplicitEuler,
    Verlet,
    VelocityVerlet,
    Yoshida4,
};

/// A way to take a step, and what is known about it.
struct Method {
    std::string id;
    Message name;
    Message summary;
    Message use; ///< When to pick it.
    std::string tex;
    Formula formula = Formula::Tableau;
    Tableau tableau; ///< For Formula::Tableau.
    Rule rule;       ///< For Formula::Rule, whose order is not known beforehand.
    int order = 0;
    bool symplectic = false;
    int shippedIndex = -1; ///< Its place among the built-in methods, which fixes its colour; -1 for a user's.

    /// Whether it needs the form x'' = a.
    bool needsSecondOrder() const;
    /// Whether each step solves an equation.
    bool isImplicit() const;
    bool isMultistep() const { return formula == Formula::AdamsBashforth2 || formula == Formula::Bdf2; }
    /// What a file calls its formula.
    std::string formulaName() const;
    /// The name of its file in core/integrators. A rule has none.
    std::string sourceFile() const;
};

/// Reads a tableau file or a rule file, whichever the text is. The method is called after `path`, unless it
/// names itself.
Result<Method> readMethodFile(std::string_view text, const std::string& path);
/// Reads the keys of a method: a tableau's, or a `rule`.
Result<Method> readMethod(const Node& file, const std::string& fallbackName);

/// Why the method cannot step this system, if it cannot.
Result<void> checkApplies(const Method& method, const System& system, bool adaptive);
/// What the method loses on this system, of its order or its symplecticity; empty if nothing.
Message caveat(const Method& method, const System& system, bool stepVaries);

} // namespace dtlab
