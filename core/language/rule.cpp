#include "core/language/rule.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/parser.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

namespace dtlab {
namespace {

using Instruction = Rule::Instruction;

bool isWordCharacter(char32_t c)
{
    return c == U'_' || c == U'.' || (c >= U'0' && c <= U'9') || (c >= U'a' && c <= U'z') ||
           (c >= U'A' && c <= U'Z');
}

/// Blanks out what only a compiler needs, "const float" and the f of 0.5f, so that columns stay as they were.
void blankOutTypes(std::u32string& line)
{
    constexpr auto types =
        std::to_array<std::u32string_view>({U"const", U"float", U"double", U"auto", U"let", U"var"});
    for (auto first = line.begin();
         (first = std::find_if(first, line.end(), isWordCharacter)) != line.end();) {
        const auto end = std::find_if_not(first, line.end(), isWordCharacter);
        const std::u32string_view word(first, end);
        if (std::ranges::count(types, word) > 0)
            std::fill(first, end, U' ');
        else if (word.front() <= U'9' && word.back() == U'f')
            *(end - 1) = U' ';
        first = end;
    }
}

class RuleCompiler {
public:
    Result<void> addLine(const Place& place)
    {
        std::u32string line = decodeUtf8(place.excerpt);
        std::ranges::transform(line, line.begin(), plainCharacter);
        line.resize(std::min({line.find(U'#'), line.find(U"//"), line.size()}));
        blankOutTypes(line);
        for (std::size_t start = 0; start < line.size();) {
            const std::size_t end = std::min(line.find(U';', start), line.size());
            if (const Result<void> added =
                    addStatement(std::u32string(start, U' ') + line.substr(start, end - start));
                !added)
                return failure(added.error().at(
                    place.atColumn(added.error().place().column, added.error().place().length)));
            start = end + 1;
        }
        for (Instruction& instruction : rule_.instructions)
            instruction.line = instruction.line == 0 ? place.line : instruction.line;
        return {};
    }

    Result<Rule> finish(std::string_view text, const std::string& source)
    {
        if (!movesSomething_)
            return failure(phrase("A rule must give x, or y, its new value.").at({source}));
        if (rule_.isFirstOrder && usesMechanics_)
            return failure(phrase("A rule works either on x and v with a(…), or on y with f(…), not on both.")
                               .at({source}));
        rule_.text = text;
        return rule_;
    }

private:
    Result<void> addStatement(std::u32string statement)
    {
        if (statement.find_first_not_of(U' ') == std::u32string::npos)
            return {};
        const std::size_t equals = statement.find(U'=');
        const bool compound =
            equals != std::u32string::npos && equals > 0 &&
            std::u32string_view(U":+-*/").find(statement[equals - 1]) != std::u32string_view::npos;
        const char32_t sign = compound ? std::exchange(statement[equals - 1], U' ') : U':';

        const Result<Equation> equation = parseEquation(encodeUtf8(statement), {}, {"a", "f"});
        if (!equation)
            return failure(equation.error());
        const std::string name = nameKey(equation->name);
        if (equation->order > 0 || name == "dt" || name == "dt_prev" || name == "x_old" || name == "v_old" ||
            name == "y_old")
            return failure(phrase("A rule cannot assign to “%1”.")
                               .arg(name + std::string(equation->order, '\''))
                               .at(equation->namePlace));
        Result<int> value = registerOf(equation->value);
        if (value && sign != U':') {
            const Operation operation = sign == U'+'   ? Operation::Add
                                        : sign == U'-' ? Operation::Subtract
                                        : sign == U'*' ? Operation::Multiply
                                                       : Operation::Divide;
            value = read(name, equation->namePlace).map([&](int old) {
                return add({Instruction::Kind::Arithmetic, 0, {old, *value}, operation});
            });
        }
        return value.map([&](int source) { assign(name, source); });
    }

    void assign(const std::string& name, int source)
    {
        if (!names_.contains(name))
            names_[name] = rule_.registerCount++;
        noteUse(name);
        const int target = names_[name];
        rule_.instructions.push_back({Instruction::Kind::Copy, target, {source}});
        movesSomething_ = movesSomething_ || target == Rule::X;
        rule_.assignsVelocity = rule_.assignsVelocity || target == Rule::V;
        rule_.assignsPrevious = rule_.assignsPrevious || target == Rule::XPrev;
    }

    Result<int> registerOf(const Expression& expression)
    {
        std::vector<int> registers;
        for (const Term& term : expression.terms) {
            std::vector<int> arguments(term.arguments.size());
            std::ranges::transform(term.arguments, arguments.begin(),
                                   [&](int index) { return registers[index]; });
            Result<int> result;
            switch (term.kind) {
            case Term::Kind::Number:
                result = add({.kind = Instruction::Kind::Constant, .constant = term.number});
                break;
            case Term::Kind::Operation:
                result = add({Instruction::Kind::Arithmetic,
                              0,
                              {registers[term.a], registers[term.b]},
                              term.operation});
                break;
            case Term::Kind::Name:
                result = arguments.empty() ? read(nameKey(term.name), expression.placeOf(term))
                                           : call(term.name, arguments, expression.placeOf(term));
                break;
            }
            if (!result)
                return result;
            registers.push_back(*result);
        }
        return registers.back();
    }

    Result<int> read(const std::string& name, const Place& place)
    {
        noteUse(name);
        rule_.readsPrevious = rule_.readsPrevious || name == "x_prev";
        if (names_.contains(name))
            return names_[name];
        if (name == "a")
            return call(name, {Rule::X}, place);
        if (name == "pi" || name == "e")
            return add({.kind = Instruction::Kind::Constant,
                        .constant = name == "e" ? std::numbers::e : std::numbers::pi});
        std::vector<std::string> known;
        known.reserve(names_.size());
        for (const auto& entry : names_)
            known.push_back(entry.first);
        return failure(withSuggestion(phrase("“%1” has no value.").arg(name).at(place), name, known));
    }

    Result<int> call(const std::string& name, const std::vector<int>& given, const Place& place)
    {
        if (name == "f" ? given.size() != 2 : given.size() > 3)
            return failure(phrase("Write a(x), a(x, v), a(x, v, t) or f(t, y).").at(place));
        (name == "f" ? rule_.isFirstOrder : usesMechanics_) = true;
        std::array<int, 3> operands{Rule::X, Rule::V, Rule::T};
        std::ranges::copy(given, operands.begin());
        return add({name == "f" ? Instruction::Kind::Slope : Instruction::Kind::Acceleration, 0, operands});
    }

    void noteUse(const std::string& name)
    {
        rule_.isFirstOrder = rule_.isFirstOrder || name == "y";
        usesMechanics_ = usesMechanics_ || name == "x" || name == "v" || name == "x_prev";
    }

    int add(Instruction instruction)
    {
        instruction.result = rule_.registerCount++;
        rule_.instructions.push_back(instruction);
        return instruction.result;
    }

    Rule rule_;
    std::map<std::string, int> names_{
        {"x", Rule::X},          {"y", Rule::X},           {"v", Rule::V},        {"t", Rule::T},
        {"dt", Rule::Dt},        {"x_old", Rule::XOld},    {"y_old", Rule::XOld}, {"v_old", Rule::VOld},
        {"x_prev", Rule::XPrev}, {"dt_prev", Rule::DtPrev}};
    bool movesSomething_ = false;
    bool usesMechanics_ = false;
};

} // namespace

Result<Rule> compileRule(std::string_view text, const std::string& source)
{
    if (trimmed(text).empty())
        return failure(phrase("The file is empty.").at({source}));
    if (std::ssize(decodeUtf8(text)) > limits::expressionCharacters)
        return failure(phrase("An expression may have at most %1 characters.")
                           .arg(limits::expressionCharacters)
                           .at({source}));
    RuleCompiler compiler;
    int number = 0;
    for (const std::string& line : split(text, '\n'))
        if (const Result<void> added = compiler.addLine({source, ++number, line}); !added)
            return failure(added.error());
    return compiler.finish(text, source);
}

} // namespace dtlab
