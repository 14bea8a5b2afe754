#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace dtlab {

/// Remembers slow results by what they were computed from, which needs only to compare with ==. When it is
/// full, it forgets the oldest.
template <class Key, class Value>
class Memo {
public:
    explicit Memo(std::size_t capacity) : capacity_(capacity) {}

    /// Null if it is not known. The pointer holds until the next keep().
    const Value* find(const Key& key) const
    {
        const auto found = std::ranges::find(entries_, key, &std::pair<Key, Value>::first);
        return found == entries_.end() ? nullptr : &found->second;
    }

    const Value& keep(Key key, Value value)
    {
        if (entries_.size() >= capacity_)
            entries_.erase(entries_.begin());
        return entries_.emplace_back(std::move(key), std::move(value)).second;
    }

private:
    std::size_t capacity_;
    std::vector<std::pair<Key, Value>> entries_;
};

} // namespace dtlab
