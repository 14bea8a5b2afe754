#pragma once

#include "core/checks/check.h"
#include "core/outside/outside_engine.h"
#include "ui/widgets/background_job.h"

#include <map>
#include <set>

namespace dtlab {

/// The checklist for one engine and one set of conditions, run in the background.
class ChecklistSession : public QObject {
    Q_OBJECT

public:
    /// Forgets all verdicts, unless nothing has changed.
    void setUp(const Conditions& conditions, const std::vector<std::string>& faults,
               const std::optional<OutsideEngine>& engine = {});
    void forget();
    void runAll();
    void runOne(std::size_t index);
    /// Asks for several at once. Asking one by one would cancel and restart the first of them.
    void run(const std::vector<std::string>& ids);

    const std::vector<Check>& checks() const { return checks_; }
    /// Where the check with this id, which must exist, stands in checks().
    std::size_t indexOf(const std::string& id) const;
    /// Null until it has been run.
    const Verdict* verdictOf(std::size_t index) const;
    bool isRunning(std::size_t index) const
    {
        return wanted_.contains(index) && !verdictOf(index) && breakdown_.empty();
    }
    bool isAsked(std::size_t index) const { return wanted_.contains(index); }
    /// How many have been asked for.
    std::size_t asked() const { return wanted_.size(); }
    /// Those that have been reached so far.
    std::vector<Verdict> verdicts() const;
    /// How the whole list stands, in a few words.
    QString tally() const;
    /// Why an outside engine could not go on; empty if it could.
    const Message& breakdown() const { return breakdown_; }

signals:
    void changed();

private:
    void runWanted();
    void runNextOutside(const OutsideEngine& engine);

    Conditions conditions_;
    std::vector<std::string> faults_;
    std::optional<OutsideEngine> engine_;
    Message breakdown_;
    std::vector<Check> checks_;
    std::set<std::size_t> wanted_;
    std::map<std::size_t, Verdict> verdicts_;
    BackgroundJob job_;
};

} // namespace dtlab
