#include "ui/scene/checklist_session.h"

#include "core/scenes/scene_run.h"

namespace dtlab {

void ChecklistSession::setUp(const Conditions& conditions, const std::vector<std::string>& faults)
{
    if (!checks_.empty() && conditions == conditions_ && faults == faults_)
        return;
    conditions_ = conditions;
    faults_ = faults;
    checks_ = checklist(conditions);
    forget();
}

void ChecklistSession::forget()
{
    job_.cancel();
    wanted_.clear();
    verdicts_.clear();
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

void ChecklistSession::runWanted()
{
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
