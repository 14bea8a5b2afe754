#include "core/code/rule_writer.h"

#include "core/base/text.h"
#include "core/language/characters.h"

#include <algorithm>
#include <cmath>

namespace dtlab::code {
namespace {

/// As a numerator and a denominator; the denominator is 1 unless it is a simple fraction.
std::pair<std::string, std::string> fractionOf(double number, bool mayDivide)
{
    for (int below = 1; below <= (mayDivide ? 96 : 1); ++below)
        if (const double above = std::round(number * below);
            above != 0 && std::abs(above / below - number) < 1e-14 * number)
            return {exactText(above), std::to_string(below)};
    return {roundedText(number, 15), "1"};
}

std::string asFactor(const std::string& text)
{
    return text.find_first_of(" -") == std::string::npos ? text : "(" + text + ")";
}

/// `thing` times the number and the steps of a summand, without its sign.
std::string scaled(const std::string& thing, const Summand& summand)
{
    const auto [above, below] = fractionOf(std::abs(summand.number), summand.power != 0 || thing == "dt" ||
                                                                         std::abs(summand.number) < 0.8);
    std::string text = above == "1" ? thing : above + "*" + thing;
    for (const auto& [name, power] :
         {std::pair("dt", summand.power), std::pair("dt_prev", summand.lastPower)})
        for (int i = 0; i < std::abs(power); ++i)
            text.append(power > 0 ? "*" : "/").append(name);
    return below == "1" ? text : text + "/" + below;
}

/// Writes the statements in the order of the code. A rule's x is overwritten as the code's is, so a value
/// that is needed after that is first given a name of its own.
class RuleWriter {
public:
    RuleWriter(const BareStep& step, const Flow& flow, const Roles& roles, bool anonymous)
        : step_(step), flow_(flow), roles_(roles), anonymous_(anonymous)
    {
        const bool hasVelocity = roles.form == Roles::Form::PositionAndVelocity;
        variables_.push_back({roles.form == Roles::Form::FirstOrder ? "y" : "x", roles.x});
        if (roles.form != Roles::Form::FirstOrder)
            variables_.push_back({hasVelocity ? "v" : "x_prev", roles.partner});
        if (step.keptInput >= 0)
            variables_.push_back({"a_prev", {"", step.keptInput, step.keptFinal}});
    }

    std::vector<RuleLine> run()
    {
        for (const Variable& variable : variables_)
            if (variable.of.after >= 0)
                need(variable.of.after);
        // The first round finds out which values need a name of their own.
        write();
        write();
        return lines_;
    }

private:
    struct Variable {
        std::string name;
        Carried of;
        int holds = -1;
    };

    void need(int id)
    {
        if (!step_.sums.contains(id) || !needed_.insert(id).second)
            return;
        for (const Summand& summand : step_.sums.at(id)) {
            if (summand.value >= 0) {
                need(summand.value);
            } else if (const Evaluation& evaluation = step_.evaluations[summand.evaluation];
                       ++uses_[summand.evaluation] == 1 && !evaluation.isKept) {
                need(evaluation.x);
                need(evaluation.v);
                if (evaluation.named >= 0)
                    namedEvaluations_[evaluation.named] = summand.evaluation;
            }
        }
    }

    void write()
    {
        lines_.clear();
        names_.clear();
        evaluated_.clear();
        taken_ = {"x",     "y",     "v",     "t",      "dt",     "a",       "f",     "e",        "pi",
                  "x_old", "y_old", "v_old", "x_prev", "a_prev", "dt_prev", "const", "float",    "double",
                  "auto",  "let",   "var",   "if",     "sum",    "step",    "heav",  "heaviside"};
        for (Variable& variable : variables_)
            variable.holds = variable.of.before;
        for (int id = 0; id < std::ssize(flow_.values); ++id) {
            line_ = flow_[id].line;
            if (namedEvaluations_.contains(id) && id != step_.keptFinal)
                store(namedEvaluations_.at(id), flow_[id].name);
            if (needed_.contains(id) && hasOwnLine(id))
                writeAssignment(id);
        }
        for (const Variable& variable : variables_) {
            if (variable.of.after >= 0 && variable.holds != variable.of.after) {
                line_ = flow_[variable.of.after].line;
                emit(variable.name, textOf(variable.of.after));
            }
        }
    }

    /// What is only returned, or handed from one function to another, has none.
    bool hasOwnLine(int id) const
    {
        const Value& value = flow_[id];
        const std::vector<Summand>& sum = step_.sums.at(id);
        const bool handsOn = sum.size() == 1 && sum[0].number == 1 && sum[0].power == 0 &&
                             sum[0].value >= 0 &&
                             (value.name == "result" || value.name.find(':') != std::string::npos);
        return value.kind == Value::Kind::Assigned && !handsOn;
    }

    void writeAssignment(int id)
    {
        const std::string sum = sumOf(id);
        const auto variable = std::ranges::find_if(variables_, [&](const Variable& each) {
            return isAssignmentTo(flow_[id], each.of.key) || (id == step_.keptFinal && each.name == "a_prev");
        });
        if (variable == variables_.end()) {
            emit(names_[id] = freshName(flow_[id].name), sum);
            return;
        }
        if (outlives_.contains(variable->holds) && !names_.contains(variable->holds))
            emit(names_[variable->holds] = freshName(variable->name + "_was"), variable->name);
        if (sum != variable->name)
            emit(variable->name, sum);
        variable->holds = id;
    }

    std::string textOf(int id)
    {
        for (const Variable& variable : variables_)
            if (variable.holds == id)
                return variable.name;
        for (const Variable& variable : variables_)
            if (variable.of.before == id && variable.name.size() == 1)
                return variable.name + "_old";
        if (names_.contains(id))
            return names_.at(id);
        if (step_.sums.contains(id) && !hasOwnLine(id))
            return sumOf(id);
        outlives_.insert(id);
        return "0";
    }

    std::string sumOf(int id)
    {
        constexpr std::size_t longestSum = 5000;
        std::string text;
        for (const Summand& summand : step_.sums.at(id)) {
            const std::string thing =
                summand.value >= 0 ? asFactor(textOf(summand.value)) : forceOf(summand.evaluation);
            text += (summand.number < 0 ? (text.empty() ? "-" : " - ")
                     : text.empty()     ? ""
                                        : " + ") +
                    scaled(thing, summand);
            if (text.size() > longestSum)
                return "?";
        }
        return text.empty() ? "0" : text;
    }

    std::string forceOf(int index)
    {
        if (step_.evaluations[index].isKept)
            return textOf(step_.keptInput);
        if (uses_[index] > 1)
            store(index, roles_.form == Roles::Form::FirstOrder ? "k" : "acc");
        return evaluated_.contains(index) ? evaluated_.at(index) : callOf(step_.evaluations[index]);
    }

    void store(int index, const std::string& name)
    {
        if (evaluated_.contains(index))
            return;
        const std::string call = callOf(step_.evaluations[index]);
        emit(evaluated_[index] = freshName(name), call);
    }

    std::string callOf(const Evaluation& evaluation)
    {
        const std::string time =
            std::abs(evaluation.time) < 1e-12
                ? "t"
                : (evaluation.time > 0 ? "t + " : "t - ") + scaled("dt", {.number = evaluation.time});
        std::string x = textOf(evaluation.x);
        for (const auto& [share, velocity] : evaluation.moves)
            x += (share < 0 ? " - " : " + ") +
                 scaled(asFactor(textOf(velocity)), {.number = share, .power = 1});
        if (roles_.form == Roles::Form::FirstOrder)
            return "f(" + time + ", " + x + ")";
        const std::string v = evaluation.v < 0 ? "v" : textOf(evaluation.v);
        return "a(" + x + (time != "t" ? ", " + v + ", " + time : v != "v" ? ", " + v : "") + ")";
    }

    std::string freshName(const std::string& key)
    {
        std::string stem = shownKey(key);
        stem = stem.substr(stem.rfind('.', stem.size() < 3 ? 0 : stem.size() - 3) + 1);
        std::erase_if(stem, [](char c) { return c != '_' && !isDecimalDigit(c) && !isLatinLetter(c); });
        stem = anonymous_ || stem.empty() || stem[0] <= '9' ? "w" : stem == "a" ? "acc" : stem;
        std::string name = stem;
        for (int count = 1; functionNamed(name) || !taken_.insert(nameKey(name)).second; ++count)
            name = stem + std::to_string(count);
        return name;
    }

    void emit(const std::string& name, const std::string& value)
    {
        lines_.push_back({line_, name + " = " + value});
    }

    const BareStep& step_;
    const Flow& flow_;
    const Roles& roles_;
    bool anonymous_;
    std::vector<Variable> variables_;
    std::set<int> needed_;
    std::map<int, int> uses_;             ///< Of each evaluation.
    std::map<int, int> namedEvaluations_; ///< By the assignment that holds each.
    std::set<int> outlives_; ///< Values that are needed after their variable has been overwritten.

    std::vector<RuleLine> lines_;
    std::map<int, std::string> names_;
    std::map<int, std::string> evaluated_;
    std::set<std::string> taken_;
    int line_ = 0;
};

} // namespace

std::vector<RuleLine> ruleLinesOf(const BareStep& step, const Flow& flow, const Roles& roles, bool anonymous)
{
    return RuleWriter(step, flow, roles, anonymous).run();
}

} // namespace dtlab::code
