#include "core/language/rule.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/parser.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>
#include <utility>

namespace dtlab {
namespace {

using Instruction = Rule::Instruction;

bool isWordCharacter(char32_t c)
{
    return c == U'_' || c == U'.' || isDecimalDigit(c) || isLatinLetter(c);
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
        line_ = place.line;
        for (std::size_t start = 0; start < line.size();) {
            const std::size_t end = std::min(line.find(U';', start), line.size());
            if (const Result<void> added =
                    addStatement(std::u32string(start, U' ') + line.substr(start, end - start));
                !added)
                return failure(added.error().at(
                    place.atColumn(added.error().place().column, added.error().place().length)));
            start = end + 1;
        }
        if (const std::string text(trimmed(encodeUtf8(line))); !text.empty())
            rule_.reading.lines.push_back({line_, text});
        return {};
    }

    Result<Rule> finish(const std::string& source)
    {
        if (!movesSomething_)
            return failure(phrase("A rule must give x, or y, its new value.").at({source}));
        if (rule_.isFirstOrder && usesMechanics_)
            return failure(phrase("A rule works either on x and v with a(…), or on y with f(…), not on both.")
                               .at({source}));
        if (rule_.readsPrevious && rule_.keepsForce)
            return failure(
                phrase("A rule can keep either x_prev or a_prev from step to step, not both.").at({source}));
        for (const char* role : {"x", "y", "v", "x_prev", "a_prev", "dt", "dt_prev"})
            if (used_.contains(role))
                rule_.reading.roles.emplace_back(role, role);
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

        const Vocabulary callsAAndF{[](const std::string& key) {
            return key == "a" || key == "f" ? Meaning::Function : Meaning::Constant;
        }};
        const Result<Equation> equation = parseAssignment(Place{}.within(encodeUtf8(statement)), callsAAndF);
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
        rule_.instructions.push_back(
            {.kind = Instruction::Kind::Copy, .result = target, .operands = {source}, .line = line_});
        if (times_.contains(source))
            times_.insert(target);
        else
            times_.erase(target);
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
        rule_.keepsForce = rule_.keepsForce || (name == "a_prev" && !used_.contains(name));
        noteUse(name);
        rule_.readsPrevious = rule_.readsPrevious || name == "x_prev";
        if (names_.contains(name))
            return names_[name];
        if (name == "a")
            return call(name, {}, place);
        if (name == "pi" || name == "e")
            return add({.kind = Instruction::Kind::Constant,
                        .constant = name == "e" ? std::numbers::e : std::numbers::pi});
        std::vector<std::string> known;
        known.reserve(names_.size());
        for (const auto& entry : names_)
            known.push_back(entry.first);
        return failure(withSuggestion(phrase("“%1” has no value.").arg(name).at(place), name, known));
    }

    /// Libraries differ on where the time goes, so it is found by what it is made of.
    Result<int> call(const std::string& name, std::vector<int> given, const Place& place)
    {
        const bool isSlope = name == "f";
        const auto isTime = [this](int index) { return times_.contains(index); };
        const std::size_t timeSlot = isSlope ? 0 : 2;
        std::array<int, 3> operands{isSlope ? Rule::T : Rule::X, Rule::V, Rule::T};
        if (given.size() > (isSlope ? 2U : 3U))
            return failure(phrase("Write a(x), a(x, v), a(x, v, t) or f(t, y).").at(place));
        const auto time = std::ranges::find_if(given, isTime);
        const bool isBare = given.empty();
        if (std::ranges::count_if(given, isTime) == 1 && given.size() > 1) {
            if (std::cmp_not_equal(time - given.begin(), timeSlot))
                rule_.reading.notes.push_back({line_, phrase("Argument %1 of %2(…) is read as the time.")
                                                          .arg(time - given.begin() + 1)
                                                          .arg(name)});
            operands[timeSlot] = *time;
            given.erase(time);
        }
        std::ranges::copy(given, operands.begin() + (isSlope && given.size() == 1 ? 1 : 0));
        (isSlope ? rule_.isFirstOrder : usesMechanics_) = true;
        return add({.kind = isSlope ? Instruction::Kind::Slope : Instruction::Kind::Acceleration,
                    .operands = operands,
                    .isBare = isBare});
    }

    void noteUse(const std::string& name)
    {
        used_.insert(name);
        rule_.isFirstOrder = rule_.isFirstOrder || name == "y";
        usesMechanics_ = usesMechanics_ || name == "x" || name == "v" || name == "x_prev";
    }

    int add(Instruction instruction)
    {
        instruction.result = rule_.registerCount++;
        instruction.line = line_;
        rule_.instructions.push_back(instruction);
        const auto [a, b, c] = instruction.operands;
        if (instruction.kind == Instruction::Kind::Constant ||
            (instruction.kind == Instruction::Kind::Arithmetic && times_.contains(a) && times_.contains(b)))
            times_.insert(instruction.result);
        return instruction.result;
    }

    Rule rule_;
    std::map<std::string, int> names_{{"x", Rule::X},          {"y", Rule::X},
                                      {"v", Rule::V},          {"t", Rule::T},
                                      {"dt", Rule::Dt},        {"x_old", Rule::XOld},
                                      {"y_old", Rule::XOld},   {"v_old", Rule::VOld},
                                      {"x_prev", Rule::XPrev}, {"dt_prev", Rule::DtPrev},
                                      {"a_prev", Rule::APrev}};
    std::set<std::string> used_;
    std::set<int> times_{Rule::T, Rule::Dt, Rule::DtPrev}; ///< The registers that hold nothing of the state.
    int line_ = 0;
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
    std::vector<RuleLine> lines;
    for (const std::string& line : split(text, '\n'))
        lines.push_back({static_cast<int>(lines.size()) + 1, line});
    return compileRule(lines, source).map([&](Rule rule) {
        rule.text = text;
        return rule;
    });
}

Result<Rule> compileRule(const std::vector<RuleLine>& lines, const std::string& source)
{
    RuleCompiler compiler;
    for (const auto& [number, text] : lines)
        if (const Result<void> added = compiler.addLine({source, number, text}); !added)
            return failure(added.error());
    return compiler.finish(source);
}

std::string RuleReading::statements(std::string_view separator) const
{
    std::vector<std::string> texts(lines.size());
    std::ranges::transform(lines, texts.begin(), &RuleLine::text);
    return joined(texts, separator);
}

bool Rule::evaluatesForce() const
{
    return std::ranges::any_of(instructions, [](const Instruction& one) {
        return one.kind == Instruction::Kind::Acceleration || one.kind == Instruction::Kind::Slope;
    });
}

Rule withStoredForce(Rule rule)
{
    const auto first = std::ranges::find_if(rule.instructions, &Instruction::isBare);
    if (first == rule.instructions.end())
        return rule;
    const Instruction stored{.kind = Instruction::Kind::Acceleration,
                             .result = rule.registerCount++,
                             .operands = {Rule::X, Rule::V, Rule::T},
                             .line = first->line};
    for (Instruction& one : rule.instructions)
        if (one.isBare)
            one = {.kind = Instruction::Kind::Copy,
                   .result = one.result,
                   .operands = {stored.result},
                   .line = one.line};
    rule.instructions.insert(rule.instructions.begin(), stored);
    return rule;
}

} // namespace dtlab
