#pragma once

#include "core/charts/hue.h"
#include "core/language/compiler.h"

#include <span>

// A formula with one moment's numbers filled in. It is written once, as C++ arithmetic on Filled values, and
// that gives its symbols, its numbers and its value together. The value is then held against what the engine
// really did, so the microscope cannot show a formula that the engine does not follow.

namespace dtlab {

/// An expression, in TeX and as a number.
struct Filled {
    /// How tightly it holds together, which decides where it needs brackets.
    enum class Binding { Sum, Product, Atom };

    std::string symbols;
    std::string numbers;
    double value = 0;
    Binding binding = Binding::Atom;

    Filled(double constant); // So that a formula can say 1 / mass.
    Filled(std::string itsSymbols, std::string itsNumbers, double itsValue, Binding itsBinding);
};

Filled operator+(const Filled& a, const Filled& b);
Filled operator-(const Filled& a, const Filled& b);
Filled operator-(const Filled& a);
Filled operator*(const Filled& a, const Filled& b);
Filled operator/(const Filled& a, const Filled& b);
Filled squared(const Filled& a);
Filled larger(const Filled& a, const Filled& b);

/// How a quantity is called and shown.
struct Symbol {
    std::string name; ///< By which a lesson measures it.
    std::string tex;
    Hue hue = Hue::Plain;
    std::string unit;
    int digits = 3;
};

/// One equation, in two pieces of TeX that may stand on one line or two.
struct WorkingLine {
    std::string formula; ///< As in "v' = v + dt a". Empty for a plain reading.
    std::string numbers; ///< As in "= 0 + 0.5 * 2 = 1 m/s".
    bool agrees = true;  ///< The formula gives what the engine has. Only a fault makes it differ.
};

class Working {
public:
    /// A quantity that goes into a formula.
    Filled input(const Symbol& symbol, double value);
    /// The same, on a line of its own.
    Filled show(const Symbol& symbol, double value);
    /// Several numbers under one symbol, such as one for each point of a contact. They are measured as name1,
    /// name2 and so on.
    void show(const Symbol& symbol, std::span<const double> values);
    /// A step on the way, of which the engine keeps no record.
    Filled derive(const Symbol& symbol, const Filled& formula);
    /// A result, which the engine has as `actual`.
    Filled conclude(const Symbol& symbol, const Filled& formula, double actual);
    /// Likewise, where the formula is one of matrices, and so has no numbers filled in.
    void conclude(const Symbol& symbol, const std::string& formula, std::span<const double> expected,
                  std::span<const double> actual);

    const std::vector<WorkingLine>& lines() const { return lines_; }
    const Values& values() const { return values_; }

private:
    std::vector<WorkingLine> lines_;
    Values values_;
};

} // namespace dtlab
