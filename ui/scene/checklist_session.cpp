#include "ui/scene/checklist_session.h"

#include "core/checks/outside_checks.h"
#include "core/scenes/scene_run.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {

void ChecklistSession::setUp(const Conditions& conditions, const std::vector<std::string>& faults,
                             const std::optional<OutsideEngine>& engine)
{
    if (!checks_.empty() && conditions == conditions_ && faults == faults_ && engine == engine_)
        return;
    conditions_ = conditions;
    faults_ = faults;
    engine_ = engine;
    forget();
}

void ChecklistSession::forget()
{
    job_.cancel();
    wanted_.clear();
    verdicts_.clear();
    breakdown_ = {};
    checks_ = checklist(conditions_);
    emit changed();
}

void ChecklistSession::runAll()
{
    if (wanted_.size() == checks_.size())
        return;
    for (std::size_t index = 0; index < checks_.size(); ++index)
        wanted_.insert(index);
    runWanted();
}

void ChecklistSession::runOne(std::size_t index)
{
    if (wanted_.insert(index).second)
        runWanted();
}

void ChecklistSession::run(const std::vector<std::string>& ids)
{
    const std::size_t before = wanted_.size();
    for (std::size_t index = 0; index < checks_.size(); ++index)
        if (std::ranges::count(ids, checks_[index].id) > 0)
            wanted_.insert(index);
    if (wanted_.size() > before)
        runWanted();
}

void ChecklistSession::runWanted()
{
    if (engine_) {
        runNextOutside(*engine_);
        return;
    }
    std::vector<std::size_t> indices;
    std::vector<Check> checks;
    for (const std::size_t index : wanted_) {
        if (!verdictOf(index)) {
            indices.push_back(index);
            checks.push_back(checks_[index]);
        }
    }
    job_.cancel();
    job_.start([this, indices, checks,
                engine = engineWith(faults_).value()](const Progress& progress) -> std::function<void()> {
        return [this, indices, verdicts = runChecklist(checks, engine, progress)] {
            for (std::size_t i = 0; i < indices.size(); ++i)
                verdicts_[indices[i]] = verdicts[i];
            emit changed();
        };
    });
    emit changed();
}

/// One at a time, because they are slower, and none after a breakdown, because that may have taken ten
/// seconds.
void ChecklistSession::runNextOutside(const OutsideEngine& engine)
{
    job_.cancel();
    if (const auto next =
            std::ranges::find_if(wanted_, [this](std::size_t index) { return isRunning(index); });
        next != wanted_.end()) {
        job_.start([this, index = *next, conditions = conditions_,
                    engine](const Progress& progress) -> std::function<void()> {
            return [this, index, engine, verdict = runOutsideCheck(index, conditions, engine, progress)] {
                checks_[index] = verdict.check; // In the world that the engine has taken.
                breakdown_ = verdict.breakdown;
                if (breakdown_.empty())
                    verdicts_[index] = verdict;
                runNextOutside(engine);
            };
        });
    }
    emit changed();
}

QString ChecklistSession::tally() const
{
    const std::vector<Verdict> all = verdicts();
    const auto failures = std::ranges::count(all, true, &Verdict::failed);
    const auto passes = std::ranges::count(all, true, &Verdict::passed);
    if (!breakdown_.empty())
        return say("The engine broke down during the checks");
    if (all.size() < checks_.size())
        return say("Checking…");
    if (failures > 0)
        return say("The engine fails %1 of %2 checks").arg(failures).arg(failures + passes);
    if (passes < std::ssize(all))
        return say("The engine passes %1 checks. Skipped: %2").arg(passes).arg(std::ssize(all) - passes);
    return say("The engine passes all %1 checks").arg(passes);
}

std::size_t ChecklistSession::indexOf(const std::string& id) const
{
    return std::ranges::find(checks_, id, &Check::id) - checks_.begin();
}

const Verdict* ChecklistSession::verdictOf(std::size_t index) const
{
    const auto found = verdicts_.find(index);
    return found == verdicts_.end() ? nullptr : &found->second;
}

std::vector<Verdict> ChecklistSession::verdicts() const
{
    std::vector<Verdict> all;
    all.reserve(verdicts_.size());
    for (const auto& [index, verdict] : verdicts_)
        all.push_back(verdict);
    return all;
}

} // namespace dtlab
