#include "core/code/follow.h"

#include "core/base/text.h"
#include "core/code/clamps.h"
#include "core/code/hints.h"
#include "core/code/idioms.h"
#include "core/code/literals.h"
#include "core/code/usage.h"
#include "core/code/variables.h"

#include <algorithm>
#include <span>
#include <utility>

namespace dtlab::code {
namespace {

using ValueKind = Value::Kind;
using Arguments = std::span<const Expr>;

class Follower {
public:
    Follower(const Route& route, const Functions& functions)
        : route_(route),
          functions_(functions),
          variables_(flow_, timeSeriesIn(*route.body), route.component, route.mixed)
    {
        flow_.component = route.component;
        variables_.add({ValueKind::Unreadable}); // Stands in for any value beyond the limits.
    }

    Flow run(const std::set<std::string>& assignedLater)
    {
        for (const Statement* statement : route_.before)
            if (statement->targets.size() == 1 && statement->targets[0].isPath() && !flow_.isTooLarge)
                carryOut(*statement, *route_.body);
        variables_.beginStep(assignedLater);
        isInStep_ = true;
        carryOut(*route_.body);
        variables_.finish();
        return std::move(flow_);
    }

private:
    void carryOut(const Statements& statements)
    {
        bool hasChosen = false;
        bool isSettled = false; // The arguments of the call have decided each branch of this choice so far.
        for (const Statement& statement : statements) {
            flow_.isTooLarge = flow_.isTooLarge || ++statementsDone_ > mostStatements;
            if (flow_.isTooLarge)
                return;
            hasChosen = hasChosen && statement.continuesChoice;
            if (statement.kind != Statement::Kind::Branch) {
                isSettled = false;
                carryOut(statement, statements);
                continue;
            }
            const std::optional<bool> holds = !calls_.empty() && (isSettled || !statement.continuesChoice)
                                                  ? truthOf(statement.value, calls_.back().literals)
                                                  : std::nullopt;
            isSettled = holds.has_value() || (isSettled && hasChosen);
            if (!hasChosen && holds.value_or(route_.takes(statement))) {
                hasChosen = true;
                carryOut(statement.body);
            } else if (!isSettled) {
                leaveOut(statement);
            }
        }
    }

    void carryOut(const Statement& statement, const Statements& around)
    {
        variables_.line = statement.line;
        switch (statement.kind) {
        case Statement::Kind::Assign: assign(statement, around); break;
        case Statement::Kind::Evaluate: perform(statement, around); break;
        case Statement::Kind::Loop: goThrough(statement); break;
        case Statement::Kind::Block:
            for (const std::string& name : calls_.empty() ? std::vector<std::string>() : statement.names)
                variables_.frame.aliases[name] = variables_.frame.prefix + name;
            carryOut(statement.body);
            break;
        case Statement::Kind::Return:
            if (calls_.empty())
                for (const Expr& part : statement.value.kind == Expr::Kind::List
                                            ? statement.value.operands
                                            : std::vector{statement.value})
                    flow_.returned.push_back(
                        variables_.add({ValueKind::Assigned, "result", {valueOf(part)}}));
            break;
        case Statement::Kind::Branch:
        case Statement::Kind::Function: break;
        }
    }

    void leaveOut(const Statement& branch)
    {
        forEachStatement(branch.body, [&](const Statement& statement) {
            bool usesStep = false;
            statement.value.forEach([&](const Expr& part) {
                usesStep = usesStep || (part.isPath() && soundsLikeStep(part.spelling()));
            });
            const Message remark =
                usesStep
                    ? phrase(
                          "This branch takes a part of a step too, and is left out. If it runs in every step, paste its lines where they come in turn.")
                    : phrase("This branch is left out. The card is for the steps in which it does not run.");
            for (const Expr& target : statement.targets)
                if (target.isPath())
                    flow_.omissions.emplace(variables_.keyOf(target), Finding{branch.line, remark});
        });
    }

    void goThrough(const Statement& loop)
    {
        const Variables::Frame outer = variables_.frame;
        const Expr* container = containerIn(loop.value);
        const bool isNumbered =
            loop.value.kind == Expr::Kind::Call && loop.value.operands[0].text == "enumerate";
        for (const std::string& name : loop.names) {
            const bool isElement = container && name == loop.names[isNumbered ? loop.names.size() - 1 : 0] &&
                                   loop.names.size() <= 2;
            const std::string key = isElement ? variables_.keyOf(*container) : "";
            const bool isPartner =
                std::ranges::any_of(outer.aliases, [&](const auto& alias) { return alias.second == key; });
            if (isElement && !isPartner)
                variables_.frame.aliases[name] = key;
            if (!countsPartners(loop, name, outer))
                variables_.frame.counters.insert(name);
        }
        carryOut(loop.body);
        variables_.frame.counters = outer.counters;
        std::erase_if(variables_.frame.aliases, [&](const auto& alias) {
            return !outer.aliases.contains(alias.first) &&
                   !alias.second.starts_with(outer.prefix + alias.first);
        });
    }

    void assign(const Statement& statement, const Statements& around)
    {
        const std::vector<Expr>& targets = statement.targets;
        const Expr& value = statement.value;
        // `p = bodies[i]` and then `p.v += ...` changes the body.
        if (targets.size() == 1 && targets[0].kind == Expr::Kind::Name && value.isPath() &&
            namesObject(statement, around)) {
            variables_.frame.aliases[targets[0].text] = variables_.keyOf(value);
            return;
        }
        resultKey_.reset();
        const std::vector<int> values = valuesFor(targets, value);
        const std::optional<std::string> source = value.isPath()                   ? variables_.keyOf(value)
                                                  : value.kind == Expr::Kind::Call ? resultKey_
                                                                                   : std::nullopt;
        variables_.line = statement.line;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            if (!targets[i].isPath()) {
                flow_.omissions.emplace(
                    "", Finding{statement.line, phrase("This line could not be read, and is left out.")});
                continue;
            }
            if (targets[i].kind == Expr::Kind::Name && !calls_.empty() &&
                (statement.declares || calls_.back().returnsValue))
                variables_.frame.aliases[targets[i].text] = variables_.frame.prefix + targets[i].text;
            const std::string key = variables_.keyOf(targets[i]);
            variables_.assign(key, withoutLimits(flow_, values[i], key, statement.line));
            if (source && targets.size() == 1)
                variables_.copyMembers(*source, key);
            const bool fillsVector = statement.declares && targets.size() == 1 &&
                                     value.kind == Expr::Kind::List && value.operands.size() <= 3;
            // Vec3 d = {a, b, c}
            for (std::size_t axis = 0;
                 fillsVector && variables_.component().empty() && axis < value.operands.size(); ++axis)
                for (const std::string& member :
                     {std::string{'.', "xyz"[axis]}, "[" + std::to_string(axis) + "]"})
                    variables_.assign(key + member, valueOf(value.operands[axis]));
        }
    }

    /// One for each target.
    std::vector<int> valuesFor(const std::vector<Expr>& targets, const Expr& value)
    {
        if (targets.size() == 1)
            return {valueOf(value)};
        if (value.kind == Expr::Kind::List && value.operands.size() == targets.size())
            return valuesOf(value.operands);
        if (const Statement* function = value.kind == Expr::Kind::Call ? ownFunction(value) : nullptr;
            function && valuesReturnedBy(*function) == targets.size())
            return enter(*function, value, true);
        const int whole = value.isPath() ? 0 : valueOf(value);
        std::vector<int> values;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const std::string member = "[" + std::to_string(i) + "]";
            values.push_back(value.isPath() ? variables_.read(variables_.keyOf(value) + member)
                             : i == 0 && variables_.packsState
                                 ? whole
                                 : variables_.add({ValueKind::Pure, member, {whole}}));
        }
        return values;
    }

    void perform(const Statement& statement, const Statements& around)
    {
        const Expr& call = statement.value;
        if (const auto appending = appendingIn(statement)) {
            const auto& [list, item] = *appending;
            if (variables_.series().appended.contains(list.spelling())) {
                if (list.isPath())
                    variables_.assign(variables_.keyOf(list) + "@1", valueOf(item));
                return;
            }
            // A new vector that is filled component by component.
            if (list.kind == Expr::Kind::Name && assignsWithin(*route_.body, list.text, false)) {
                variables_.assign(variables_.keyOf(list), valueOf(item));
                return;
            }
        }
        if (call.kind != Expr::Kind::Call)
            return;
        const std::string& name = call.operands[0].text;
        const Statement* function = ownFunction(call);
        const std::vector<const Expr*> outputs =
            soundsLikeOutput(name) ? std::vector<const Expr*>() : outputsOf(call, around, *route_.body);
        if (!outputs.empty()) {
            const int result = opaqueCall(call, outputs);
            for (const Expr* output : outputs)
                variables_.assign(variables_.keyOf(*output), result);
        } else if (function) {
            enter(*function, call, false);
        } else if (soundsLikeItSetsForces(name)) {
            variables_.refreshForces(name);
            flow_.omissions.emplace(
                "", Finding{statement.line, phrase("“%1” is taken to work out the force here.").arg(name)});
        } else if (!soundsLikeOutput(name)) {
            variables_.add({ValueKind::Call, name});
            flow_.omissions.emplace(
                "",
                Finding{
                    statement.line,
                    (call.operands.size() > 1 || call.operands[0].kind == Expr::Kind::Member
                         ? phrase("“%1” is not in the text, and is left out.")
                         : phrase(
                               "“%1” is not in the text, and is left out. If it works out the force, write acc = %1(…)."))
                        .arg(name)});
        }
    }

    const Statement* ownFunction(const Expr& call) const
    {
        const auto found = functions_.find(call.operands[0].text);
        const auto isIt = [&](const ActiveCall& active) { return active.function == found->second; };
        const bool follows = isInStep_ && found != functions_.end() && !found->second->body.empty() &&
                             calls_.size() < 6 && &found->second->body != route_.body &&
                             std::ranges::none_of(calls_, isIt) &&
                             call.operands.size() <= found->second->names.size() + 1;
        return follows ? found->second : nullptr;
    }

    std::vector<int> enter(const Statement& function, const Expr& call, bool returnsValue)
    {
        const Expr& callee = call.operands[0];
        const int line = variables_.line;
        Variables::Frame inner{.prefix = function.name + std::to_string(flow_.values.size()) + ":",
                               .self = callee.kind == Expr::Kind::Member && callee.operands[0].isPath()
                                           ? variables_.keyOf(callee.operands[0])
                                           : variables_.frame.self};
        ActiveCall active{&function, returnsValue};
        for (std::size_t i = 0; i + 1 < call.operands.size(); ++i) {
            const Expr& argument = call.operands[i + 1];
            const std::string& parameter = function.names[i];
            if (!literalOf(argument).empty() && !assignsWithin(function.body, parameter, false))
                active.literals[parameter] = literalOf(argument);
            const bool isShared =
                argument.isPath() && !(returnsValue && assignsWithin(function.body, parameter, false));
            inner.aliases[parameter] = isShared ? variables_.keyOf(argument) : inner.prefix + parameter;
            if (!isShared)
                variables_.assign(inner.prefix + parameter, valueOf(argument));
        }
        const Variables::Frame outer = std::exchange(variables_.frame, inner);
        flow_.inlined.insert(function.name);
        calls_.push_back(active);
        carryOut(function.body);
        const Expr& value = function.body.back().value;
        std::vector<int> results = !returnsValue                    ? std::vector<int>()
                                   : value.kind == Expr::Kind::List ? valuesOf(value.operands)
                                                                    : std::vector{valueOf(value)};
        resultKey_ = returnsValue && value.isPath() ? std::optional(variables_.keyOf(value)) : std::nullopt;
        variables_.line = line;
        for (int& result : results)
            result = variables_.add({ValueKind::Assigned, inner.prefix + function.name, {result}});
        calls_.pop_back();
        variables_.frame = outer;
        return results;
    }

    int valueOf(const Expr& expression)
    {
        if (flow_.isTooLarge)
            return 0;
        if (expression.kind == Expr::Kind::Member && lowerCase(expression.text) == "zero")
            return variables_.add({ValueKind::Number});
        if (expression.isPath())
            return variables_.read(variables_.keyOf(expression));
        switch (expression.kind) {
        case Expr::Kind::Number: return variables_.add({.number = expression.number});
        case Expr::Kind::Unreadable: return variables_.add({ValueKind::Unreadable});
        case Expr::Kind::Call: return valueOfCall(expression);
        case Expr::Kind::Arithmetic: {
            const Operation operation = expression.operands.size() == 1 ? Operation::Negate
                                        : expression.text == "+"        ? Operation::Add
                                        : expression.text == "-"        ? Operation::Subtract
                                        : expression.text == "*"        ? Operation::Multiply
                                        : expression.text == "/"        ? Operation::Divide
                                                                        : Operation::Power;
            return variables_.add({.kind = ValueKind::Arithmetic,
                                   .operands = valuesOf(expression.operands),
                                   .operation = operation});
        }
        case Expr::Kind::Member:
            if (expression.text == "xy" || expression.text == "xyz")
                return valueOf(expression.operands[0]);
            break;
        case Expr::Kind::List: {
            const std::vector<int> members = valuesOf(expression.operands);
            const bool gathersState = members.size() > 1 && std::ranges::all_of(members, [this](int member) {
                                          return flow_[member].kind == ValueKind::Input;
                                      });
            variables_.packsState = variables_.packsState || gathersState;
            return gathersState ? members[0] : variables_.add({ValueKind::Pure, "list", members});
        }
        default: break;
        }
        return variables_.add({ValueKind::Pure, expression.text, valuesOf(expression.operands)});
    }

    std::vector<int> valuesOf(Arguments expressions)
    {
        std::vector<int> values;
        for (const Expr& expression : expressions)
            values.push_back(valueOf(expression));
        return values;
    }

    int valueOfCall(const Expr& call)
    {
        const std::string& name = call.operands[0].text;
        const Arguments arguments = Arguments(call.operands).subspan(1);
        if (namesAny(name, {"texture", "texture2d", "texturelod", "texelfetch", "imageload"}) &&
            !arguments.empty())
            return variables_.read(arguments[0].spelling());

        if (namesAny(name, {"zero", "zeros", "zeroslike"}) ||
            (makesVector(call) && std::ranges::all_of(arguments, &Expr::isZero)))
            return variables_.add({ValueKind::Number});
        if (makesVector(call)) {
            flow_.buildsVectors = true;
            if (arguments.size() == 2 && lowerCase(name).ends_with('4')) // vec4(position, 1.0)
                return valueOf(arguments[0]);
            const std::size_t chosen =
                variables_.component().empty() ? arguments.size() : variables_.component()[0] - 'x';
            return chosen < arguments.size()
                       ? valueOf(arguments[chosen])
                       : variables_.add({ValueKind::Pure, "vector", valuesOf(arguments)});
        }
        if (const Statement* function = ownFunction(call); function && valuesReturnedBy(*function) == 1)
            return enter(*function, call, true).front();
        const int result = opaqueCall(call, {});
        resultKey_.reset();
        return result;
    }

    int opaqueCall(const Expr& call, const std::vector<const Expr*>& outputs)
    {
        const Expr& callee = call.operands[0];
        std::string name = bareName(callee.text);
        if (name.ends_with('f') && functionNamed(name.substr(0, name.size() - 1))) // sinf
            name.pop_back();
        const bool isPure = functionNamed(name) ||
                            namesAny(name, {"length", "norm", "mag", "magnitude", "normalize", "normalized",
                                            "dot", "cross", "fabs", "clamp", "distance", "dist"});
        std::vector<int> operands;
        const auto pass = [&](const Expr& argument) {
            operands.push_back(argument.isPath() ? variables_.readWhole(variables_.keyOf(argument))
                                                 : valueOf(argument));
        };
        const bool isOfLibrary =
            functionNamed(name) && static_cast<int>(call.operands.size()) >
                                       operandCount(functionNamed(name).value_or(Operation::Add));
        if (callee.kind == Expr::Kind::Member && !isOfLibrary)
            pass(callee.operands[0]);
        for (const Expr& argument : Arguments(call.operands).subspan(1))
            if (std::ranges::count(outputs, &argument) == 0)
                pass(argument);
        return variables_.add(
            {isPure ? ValueKind::Pure : ValueKind::Call, isPure ? name : callee.text, operands});
    }

    struct ActiveCall {
        const Statement* function;
        bool returnsValue;
        Literals literals;
    };

    static constexpr int mostStatements = 5000;
    const Route& route_;
    const Functions& functions_;
    Flow flow_;
    Variables variables_;
    std::vector<ActiveCall> calls_;
    std::optional<std::string> resultKey_; ///< Of the structure that the last call returned.
    bool isInStep_ = false;
    int statementsDone_ = 0;
};

} // namespace

Flow follow(const Route& route, const Functions& functions)
{
    // What the step assigns is known only once it has been gone through.
    std::set<std::string> assigned;
    for (const auto& [key, values] : Follower(route, functions).run({}).assignments)
        assigned.insert(key);
    return Follower(route, functions).run(assigned);
}

} // namespace dtlab::code
