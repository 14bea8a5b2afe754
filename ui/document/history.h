#pragma once

#include <QElapsedTimer>

#include <string>
#include <utility>
#include <vector>

namespace dtlab {

/// The states that undo and redo lead to. The present one is the owner's to keep.
template <class State>
class History {
public:
    History(std::size_t longest, int pauseMs) : longest_(longest), pauseMs_(pauseMs) {}

    /// Comes before each change. Changes by one `source`, such as a slider, with no pause between them are
    /// undone as one.
    void remember(const State& present, const std::string& source = {})
    {
        if (source.empty() || source != lastSource_ || sinceChange_.hasExpired(pauseMs_))
            past_.push_back(present);
        if (past_.size() > longest_)
            past_.erase(past_.begin());
        future_.clear();
        lastSource_ = source;
        sinceChange_.start();
    }

    bool canUndo() const { return !past_.empty(); }
    bool canRedo() const { return !future_.empty(); }

    /// Each takes the present state, and returns the one to put in its place. There must be one.
    State undo(State present) { return travel(std::move(present), past_, future_); }
    State redo(State present) { return travel(std::move(present), future_, past_); }

private:
    State travel(State present, std::vector<State>& from, std::vector<State>& to)
    {
        to.push_back(std::move(present));
        State reached = std::move(from.back());
        from.pop_back();
        lastSource_.clear();
        return reached;
    }

    std::size_t longest_;
    int pauseMs_;
    std::vector<State> past_;
    std::vector<State> future_;
    std::string lastSource_;
    QElapsedTimer sinceChange_;
};

} // namespace dtlab
