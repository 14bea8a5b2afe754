#include "lessons/model/verify.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace dtlab {
namespace {

/// Nine places along a slider, or every option.
std::vector<std::string> positionsOf(const Control& control)
{
    constexpr int intervals = 8;
    std::vector<std::string> positions;
    for (int i = 0; control.kind == Control::Kind::Slider && i <= intervals; ++i)
        positions.push_back(exactText(control.along(static_cast<double>(i) / intervals)));
    for (const Option& option : control.options)
        positions.push_back(option.id);
    return positions;
}

/// Every combination of the given values or, where those are very many, as many drawn as learners would draw
/// them.
std::set<Inputs> drawsToTry(const Setup& setup)
{
    constexpr std::uint64_t mostDraws = 100;
    std::set<Inputs> draws{{}};
    for (const Control& control : setup.controls) {
        if (control.kind != Control::Kind::Given)
            continue;
        for (Inputs draw : std::exchange(draws, {})) {
            for (const Option& option : control.options) {
                draw[control.name] = option.id;
                draws.insert(draw);
            }
        }
        if (draws.size() > mostDraws) {
            draws.clear();
            for (std::uint64_t seed = 0; seed < mostDraws; ++seed)
                draws.insert(setup.drawGiven(seed));
            break;
        }
    }
    return draws;
}

/// The start, with each draw; each control's positions in turn; and with each option, all sliders together at
/// either end.
std::set<Inputs> inputsToTry(const LessonStep& step)
{
    std::set<Inputs> all = drawsToTry(step.setup);
    all.insert(Inputs{});
    if (step.setup.code && step.task)
        all.insert(step.solution());
    std::array<Inputs, 2> ends;
    for (const Control& control : step.setup.controls) {
        const std::vector<std::string> positions = positionsOf(control);
        for (const std::string& position : positions)
            all.insert(Inputs{{control.name, position}});
        if (control.kind == Control::Kind::Slider) {
            ends[0][control.name] = positions.front();
            ends[1][control.name] = positions.back();
        }
    }
    for (const Inputs& end : ends) {
        all.insert(end);
        for (const Control& control : step.setup.controls) {
            for (const Option& option : control.options) {
                Inputs both = end;
                both[control.name] = option.id;
                all.insert(both);
            }
        }
    }
    for (const std::string& suspect : step.setup.suspects)
        all.insert(Inputs{{mysteryInput, std::to_string(Setup{.suspects = {suspect}}.mysteryFrom(0))}});
    return all;
}

/// Tests one step, and keeps the first reason why it could not.
class StepVerifier {
public:
    StepVerifier(const LessonStep& step, Verification& result, const Progress& progress,
                 const Witness& witness)
        : step_(step), result_(result), progress_(progress), witness_(witness)
    {
    }

    Result<void> run()
    {
        testClaims();
        if (step_.question)
            testQuestion(*step_.question);
        if (step_.task)
            testTask(*step_.task);
        return trouble_.empty() ? Result<void>() : failure(trouble_);
    }

private:
    template <class T>
    T take(const Result<T>& result)
    {
        if (!result && trouble_.empty())
            trouble_ = result.error();
        return result.value_or(T{});
    }

    Message where(const Inputs& inputs) const
    {
        return inputs.empty() ? phrase("at the start") : phrase("at %1").arg(inputsText(step_.setup, inputs));
    }

    const Values& measured(const Inputs& inputs)
    {
        const auto [entry, isNew] = measured_.try_emplace(inputs);
        if (!goOn(progress_, 0))
            trouble_ = stoppedByUser();
        if (isNew && trouble_.empty()) {
            entry->second = take(measurer_.measure(step_.measures, step_.setup, inputs, progress_));
            // A mistake may well lead to NaN. But one that JavaScript itself objects to is the author's.
            if (const Message& error = measurer_.breakdown();
                error.place().line > 0 ||
                (!error.empty() && step_.task.value_or(Task{}).hasSolution && inputs == step_.solution()))
                result_.failures.push_back(phrase("The script breaks down %1: %2")
                                               .arg(where(inputs))
                                               .arg(error.report())
                                               .at(step_.place));
            if (witness_)
                witness_(step_, inputs, entry->second);
        }
        return entry->second;
    }

    void testClaims()
    {
        std::vector<Condition> claims = step_.claims;
        claims.insert(claims.end(), step_.lineChecks.begin(), step_.lineChecks.end());
        result_.claims += static_cast<int>(claims.size());
        std::set<std::string> refuted;
        for (const Inputs& inputs : inputsToTry(step_)) {
            const Values& values = measured(inputs);
            for (const Drawing& drawing : step_.drawings.all)
                take(drawing.at(values));
            for (const Drag& drag : step_.drawings.drags)
                for (const std::string& coordinate : drag.coordinates)
                    take(evaluate(coordinate, values, step_.place));
            for (const Condition& claim : claims)
                if (!take(claim.holds(values)) && refuted.insert(claim.name).second)
                    result_.failures.push_back(phrase("The claim “%1” is false %2: %3 gives %4.")
                                                   .arg(claim.name)
                                                   .arg(where(inputs))
                                                   .arg(claim.text)
                                                   .arg(claim.withNumbers(values))
                                                   .at(claim.place));
        }
    }

    void testQuestion(const Question& question)
    {
        ++result_.predictions;
        for (const Inputs& draw : drawsToTry(step_.setup)) {
            const std::vector<Message> complaints = take(question.verify(measured(draw)));
            for (const Message& complaint : complaints)
                result_.failures.push_back(draw.empty() ? complaint
                                                        : phrase("With %1: %2")
                                                              .arg(inputsText(step_.setup, draw))
                                                              .arg(complaint)
                                                              .at(complaint.place()));
            if (!complaints.empty()) // Further draws would mostly say the same.
                return;
        }
    }

    void testTask(const Task& task)
    {
        ++result_.tasks;
        const auto solves = [&](const Inputs& inputs) {
            return take(countHolding(task.goals, measured(inputs))) == std::ssize(task.goals);
        };
        const auto require = [&](bool holds, const Message& otherwise) {
            if (!holds)
                result_.failures.push_back(otherwise.at(task.place));
        };
        if (!task.hasSolution)
            return;
        const Inputs solution = step_.solution();
        const Result<void> reachable = step_.setup.checkReachable(solution);
        require(reachable.has_value(), reachable ? Message() : reachable.error());
        require(!solves({}), phrase("The task is solved before the learner does anything."));
        require(solves(solution), phrase("The stored solution does not solve the task."));
        const StepCode code = step_.setup.code.value_or(StepCode{});
        const std::map<std::string, std::string> versions = code.workedVersions();
        for (const auto& [name, mistake] : code.mistakes) {
            Inputs mistaken = solution;
            mistaken[codeInput] = versions.at(name);
            require(!solves(mistaken), phrase("The mistake “%1” solves the task.").arg(name));
        }
        if (const std::optional<TableRow>& trial = step_.trial) {
            take(evaluate(trial->score, measured({}), task.place));
            require(std::ranges::count(trial->usual, step_.firstChoice()->positionIn(solution)) > 0,
                    phrase("The stored solution of a trial must follow the usual advice."));
        }
    }

    const LessonStep& step_;
    Verification& result_;
    const Progress& progress_;
    const Witness& witness_;
    Measurer measurer_;
    std::map<Inputs, Values> measured_;
    Message trouble_;
};

} // namespace

Result<Verification> verify(const Lesson& lesson, const Progress& progress, const Witness& witness)
{
    Verification result;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        const Progress stillWanted = [&](double /*share*/) {
            return partOf(progress, i, lesson.steps.size())(0);
        };
        if (const Result<void> ran = StepVerifier(lesson.steps[i], result, stillWanted, witness).run(); !ran)
            return failure(ran.error());
    }
    return result;
}

std::string inputsText(const Setup& setup, const Inputs& inputs)
{
    std::vector<std::string> parts;
    for (const auto& [name, position] : inputs) {
        const Result<double> number = readNumber(position);
        std::string text =
            number && name != mysteryInput ? roundedText(*number, 4) : std::string(trimmed(position));
        for (const auto& [version, script] :
             name == codeInput && setup.code ? setup.code->workedVersions() : Inputs{})
            text = script == position ? version : text;
        std::ranges::replace(text, '\n', ';');
        parts.push_back(joined({name, text}, " = "));
    }
    return joined(parts, ", ");
}

} // namespace dtlab
