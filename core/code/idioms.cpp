#include "core/code/idioms.h"

#include "core/base/text.h"
#include "core/code/hints.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <utility>

namespace dtlab::code {
namespace {

using Exprs = std::vector<Expr>;

/// "add" for Vector2Add, vec3_add, addLocal and add_.
std::string verbOf(const Expr& callee)
{
    std::string name = bareName(callee.text);
    for (const std::string_view prefix : {"scalar", "vector", "vec", "cpv", "b2", "v2", "v3", "2", "3", "f"})
        if (name.starts_with(prefix) && (prefix != "f" || name.size() < bareName(callee.text).size()))
            name.erase(0, prefix.size());
    for (const std::string_view suffix : {"local", "inplace", "self", "scalar", "vector", "by"})
        if (name.ends_with(suffix) && name.size() > suffix.size())
            name.resize(name.size() - suffix.size());
    // C has no overloading, so a last letter may say that the other operand is a scalar.
    return callee.text.ends_with("_f") || callee.text.ends_with("_s") ? name.substr(0, name.size() - 1)
                                                                      : name;
}

std::string signOf(const std::string& verb)
{
    return isOneOf(verb, {"add", "plus", "vadd", "iadd", "addto", "addvectors", "added"}) ? "+"
           : isOneOf(verb, {"sub", "subtract", "minus", "vsub", "isub", "subvectors"})    ? "-"
           : isOneOf(verb,
                     {"mul", "mult", "multiply", "times", "scale", "scaled", "scl", "imul", "multiplied"})
               ? "*"
           : isOneOf(verb, {"div", "divide", "divided", "idiv"}) ? "/"
           : isOneOf(verb, {"pow", "powi", "powf", "power"})     ? "^"
                                                                 : "";
}

/// Whether the p5.Vector of p5.Vector.add(a, b) names a library, and so is no operand.
bool namesLibrary(const Expr& owner)
{
    const std::string name = lowerCase(owner.text);
    return isOneOf(name, {"np", "numpy", "jnp", "torch", "math", "mathf", "glm", "std", "ti", "tf", "f32",
                          "f64", "pvector"}) ||
           (name.starts_with("vec") && (owner.text[0] == 'V' || name.size() == 4));
}

/// The operands of a call, with the object that it is called on first.
Exprs operandsOf(const Expr& call)
{
    const Expr& callee = call.operands[0];
    Exprs operands(call.operands.begin() + 1, call.operands.end());
    if (callee.kind == Expr::Kind::Member && !namesLibrary(callee.operands[0]))
        operands.insert(operands.begin(), callee.operands[0]);
    return operands;
}

Expr vectorOf(Exprs components)
{
    components.insert(components.begin(), {.kind = Expr::Kind::Name, .text = "vec"});
    return {.kind = Expr::Kind::Call, .operands = std::move(components)};
}

/// What a call to a vector library works out; nothing for any other call.
std::optional<Expr> valueOfCall(const Expr& call)
{
    const Expr& callee = call.operands[0];
    const std::string verb = verbOf(callee);
    const std::string sign = signOf(verb);
    const Exprs all = operandsOf(call);
    const bool isMethod = all.size() == call.operands.size();
    const std::size_t count = all.size();
    if (!sign.empty() && count == 2)
        return arithmetic(sign, all[0], all[1]);
    if (!sign.empty() && count == 3 &&
        (!isMethod || verb.ends_with("vectors"))) // The first only takes the result.
        return arithmetic(sign, all[1], all[2]);
    if (!sign.empty() && count >= 3)
        return arithmetic(sign, all[0], vectorOf({all.begin() + 1, all.end()}));
    if (isOneOf(verb, {"addscaled", "scaleandadd", "muladd", "addmul"}) && count >= 3) {
        const bool isFused = callee.text == "mul_add"; // Rust's is a*b + c.
        return arithmetic("+", all[isFused ? 2 : count - 3],
                          arithmetic("*", all[isFused ? 0 : count - 2], all[isFused ? 1 : count - 1]));
    }
    if (isOneOf(verb, {"lerp", "mix", "linearinterpolate"}) && count == 3)
        return arithmetic("+", all[0], arithmetic("*", arithmetic("-", all[1], all[0]), all[2]));
    if (isOneOf(verb, {"movetoward", "movetowards"}) && count == 3)
        return Expr{
            .kind = Expr::Kind::Call,
            .operands = {{.kind = Expr::Kind::Name, .text = "min"}, arithmetic("+", all[0], all[2]), all[1]}};
    if (isOneOf(verb, {"sq", "sqr", "square"}) && count == 1)
        return arithmetic("*", all[0], all[0]);
    if (isOneOf(verb, {"set", "copy", "copyfrom", "assign"}) && count >= 2 &&
        (isMethod || verb == "copy" || verb == "assign"))
        return count == 2 ? all[1] : vectorOf({all.begin() + 1, all.end()});
    const bool converts =
        isOneOf(verb, {"copy",  "clone",  "cpy",  "deepcopy",   "get",     "array",  "asarray",
                       "float", "double", "real", "staticcast", "into",    "list",   "tuple",
                       "slice", "unwrap", "eval", "float32",    "float64", "toarray"});
    if ((converts || makesVector(call)) && count == 1 && (converts || !isMethod))
        return all[0];
    return std::nullopt;
}

/// The "velocity" of getVelocity and get_velocity; empty if the name does not start so.
std::string propertyOf(const Expr& callee, std::string_view verb)
{
    std::string name = lowerCase(callee.text).starts_with(verb) ? callee.text.substr(verb.size()) : "";
    if (name[0] >= 'a') // As in setup.
        return "";
    name.erase(0, name.starts_with('_') ? 1 : 0);
    return lowerCase(name.substr(0, 1)) + name.substr(std::min<std::size_t>(1, name.size()));
}

Expr memberBeside(const Expr& callee, const std::string& name)
{
    Expr member = callee;
    member.text = name;
    return member;
}

class IdiomSpeller {
public:
    std::vector<MaybeInPlace> run(Statements& statements)
    {
        survey(statements);
        spell(statements);
        return doubts_;
    }

private:
    void survey(const Statements& statements)
    {
        for (const Statement& statement : statements) {
            survey(statement.body);
            if (statement.kind == Statement::Kind::Function)
                defined_.insert(statement.name);
            if (statement.kind == Statement::Kind::Evaluate && statement.value.kind == Expr::Kind::Call)
                properties_.insert(propertyOf(statement.value.operands[0], "set"));
            for (const Expr& target : statement.targets) {
                if (target.kind != Expr::Kind::Call)
                    continue;
                arrays_.insert(target.operands[0].spelling());
                for (const Expr& index : std::span(target.operands).subspan(1))
                    index.forEach([this](const Expr& part) { indices_.insert(part.text); });
            }
        }
    }

    void spell(Statements& statements)
    {
        for (Statement& statement : statements) {
            line_ = statement.line;
            if (statement.kind == Statement::Kind::Evaluate && statement.value.kind == Expr::Kind::Call)
                makeAssignment(statement);
            spell(statement.value);
            for (Expr& target : statement.targets)
                spell(target);
            spell(statement.body);
        }
    }

    /// A call whose value is thrown away has changed what it was called on.
    void makeAssignment(Statement& statement)
    {
        const Expr call = statement.value;
        const Expr& callee = call.operands[0];
        const std::string property = propertyOf(callee, "set");
        const auto assign = [&](const Expr& target, const Expr& value) {
            statement = {Statement::Kind::Assign, statement.line, {target}, value};
        };
        if (isOneOf(property, {"zero", "identity"}) && callee.kind == Expr::Kind::Member) {
            assign(callee.operands[0], {.kind = Expr::Kind::Number});
        } else if (verbOf(callee) == "zero" && call.operands.size() == 2) {
            assign(call.operands[1], {.kind = Expr::Kind::Number});
        } else if (!property.empty() && call.operands.size() > 1 && !defined_.contains(callee.text)) {
            assign(memberBeside(callee, property),
                   call.operands.size() == 2 ? call.operands[1]
                                             : vectorOf({call.operands.begin() + 1, call.operands.end()}));
        } else if (callee.kind == Expr::Kind::Member && callee.operands[0].text == "transform" &&
                   callee.text == "Translate" && call.operands.size() > 1) {
            const Expr position = memberBeside(callee, "position");
            assign(position, arithmetic("+", position,
                                        call.operands.size() <= 3
                                            ? call.operands[1]
                                            : vectorOf({call.operands.begin() + 1, call.operands.end()})));
        } else if (valueOfCall(call)) {
            Expr changed = call;
            for (; changed.kind == Expr::Kind::Call && valueOfCall(changed);
                 changed = Expr(operandsOf(changed)[0]))
                for (const Expr& argument : std::span(changed.operands).subspan(1))
                    noteIfInPlace(argument);
            assign(changed, call);
        }
    }

    void noteIfInPlace(const Expr& argument)
    {
        if (argument.kind != Expr::Kind::Call || argument.operands[0].kind != Expr::Kind::Member)
            return;
        const Expr& callee = argument.operands[0];
        if (callee.operands[0].isPath() && !namesLibrary(callee.operands[0]) &&
            !soundsLikeForce(callee.operands[0].spelling()) &&
            isOneOf(callee.text, {"mult", "multiplyScalar", "scl", "mul", "scale"}))
            doubts_.push_back({line_, callee.spelling()});
    }

    void spell(Expr& expression)
    {
        for (Expr& operand : expression.operands)
            spell(operand);
        if (expression.kind != Expr::Kind::Call)
            return;
        const Expr callee = expression.operands[0];
        const std::string property = propertyOf(callee, "get");
        const bool hasArguments = expression.operands.size() > 1;
        if (isElement(expression)) {
            expression.kind = Expr::Kind::Index;
        } else if (callee.kind == Expr::Kind::Member && isOneOf(callee.text, {"get", "at"}) &&
                   expression.operands.size() == 2) {
            expression = {.kind = Expr::Kind::Index,
                          .operands = {callee.operands[0], expression.operands[1]}};
        } else if (!hasArguments && !property.empty() &&
                   (properties_.contains(property) || !soundsLikeForce(property))) {
            expression = memberBeside(callee, property);
        } else if (!hasArguments && callee.kind == Expr::Kind::Member &&
                   isOneOf(callee.text, {"x", "y", "z", "back"})) {
            const Expr last{.kind = Expr::Kind::Name, .text = "end"};
            expression = callee.text == "back"
                             ? Expr{.kind = Expr::Kind::Index, .operands = {callee.operands[0], last}}
                             : callee;
        } else if (const std::optional<Expr> value = valueOfCall(expression);
                   value && size_ + sizeOf(*value) < mostParts) {
            size_ += sizeOf(*value);
            expression = *value;
        }
    }

    /// MATLAB writes an element as a call.
    bool isElement(const Expr& call) const
    {
        bool usesIndex = false;
        bool usesOther = false;
        for (const Expr& argument : std::span(call.operands).subspan(1)) {
            argument.forEach([&](const Expr& part) {
                const bool isIndex =
                    part.kind == Expr::Kind::Name && (indices_.contains(part.text) || part.text == "end");
                usesIndex = usesIndex || isIndex;
                usesOther = usesOther || (!isIndex && part.kind != Expr::Kind::Number &&
                                          !isOneOf(part.text, {"+", "-", ":"}));
            });
        }
        return call.operands.size() > 1 &&
               (arrays_.contains(call.operands[0].spelling()) || (usesIndex && !usesOther));
    }

    static int sizeOf(const Expr& expression)
    {
        int size = 0;
        expression.forEach([&](const Expr&) { ++size; });
        return size;
    }

    static constexpr int mostParts = 100'000; ///< sq(sq(sq(...))) doubles at each level.
    std::set<std::string> defined_;
    std::set<std::string> properties_; ///< Those that have a setter.
    std::set<std::string> arrays_;     ///< Those that are assigned to as y(n).
    std::set<std::string> indices_;
    std::vector<MaybeInPlace> doubts_;
    int line_ = 0;
    int size_ = 0;
};

} // namespace

std::vector<MaybeInPlace> spellOutIdioms(Statements& statements)
{
    return IdiomSpeller().run(statements);
}

bool makesVector(const Expr& call)
{
    const Expr& callee = call.operands[0];
    const std::string name = bareName(
        callee.text == "new" && callee.kind == Expr::Kind::Member ? callee.operands[0].text : callee.text);
    const std::string stem = name.substr(0, name.find_first_of("234"));
    return name.size() <= stem.size() + 2 &&
           (isOneOf(stem,
                    {"vec", "dvec", "vector", "pvector", "createvector", "btvector", "fvector", "point"}) ||
            (stem == "float" && name.size() == stem.size() + 1) || name == "b2vec2");
}

} // namespace dtlab::code
