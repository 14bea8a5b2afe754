#pragma once

#include "core/files/node.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>

namespace dtlab {

/// The numbers that a key accepts.
struct Bounds {
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    bool excludesLeast = false;
};

inline constexpr Bounds positive{.least = 0, .excludesLeast = true};
inline constexpr Bounds notNegative{.least = 0};
inline constexpr Bounds zeroToOne{.least = 0, .most = 1};

/// What to do with each key that a table may have.
struct Key {
    std::string name;
    std::function<void(const Node&)> read;
};

inline std::vector<Key> operator+(std::vector<Key> first, const std::vector<Key>& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Turns nodes into values. It keeps the first mistake and returns harmless values after it,
/// so that a file's reader can be written as a plain list of its keys.
class Reader {
public:
    void fail(const Message& reason, const Node& node);
    /// Keeps the failure, if any, of some other reader.
    template <class T>
    T take(Result<T> result)
    {
        if (!result && !error_)
            error_ = result.error();
        return std::move(result).value_or(T{});
    }

    /// Notes something that is no mistake, but may not be what was meant.
    void remark(const Message& words, const Node& node) { remarks_.push_back(words.at(node.place)); }
    const std::vector<Message>& remarks() const { return remarks_; }

    bool failed() const { return error_.has_value(); }

    template <class T>
    Result<T> finish(T value) const
    {
        if (error_)
            return failure(*error_);
        return value;
    }
    Result<void> finish() const { return error_ ? failure(*error_) : Result<void>(); }

    /// Reads a table's entries in the order of `keys`. A key that is not listed is a mistake.
    void table(const Node& node, const std::vector<Key>& keys);
    /// The entries of a table whose keys are the user's to choose.
    std::span<const Node> entries(const Node& node);
    /// Fails unless the table has this key.
    void require(const Node& node, const std::string& key);

    double number(const Node& node, Bounds bounds = {});
    std::int64_t wholeNumber(const Node& node, std::int64_t least, std::int64_t most);
    int count(const Node& node, int least, int most)
    {
        return static_cast<int>(wholeNumber(node, least, most));
    }
    bool flag(const Node& node);
    std::string text(const Node& node);
    /// A text, or a table of texts by the codes of their languages.
    Message words(const Node& node);
    /// Such a table, which may have `others` keys too. If it adds nothing to `earlier`, that stays.
    Message wordsAmong(const Node& node, const std::vector<Key>& others, const Message& earlier);
    /// The index of one of `options`, in any letter case.
    std::size_t choice(const Node& node, const std::vector<std::string>& options);
    /// What one of these words stands for.
    template <class T>
    T meaning(const Node& node, const std::vector<std::pair<std::string, T>>& options)
    {
        std::vector<std::string> known(options.size());
        std::ranges::transform(options, known.begin(), &std::pair<std::string, T>::first);
        return options[choice(node, known)].second;
    }

    /// A list of exactly `size` numbers.
    std::vector<double> numbers(const Node& node, std::size_t size, Bounds bounds = {});
    std::vector<std::string> texts(const Node& node);
    /// Refuses a file from a later release.
    Key format(int newest);

    /// A list's items. Anything else counts as a list of one.
    static std::span<const Node> list(const Node& node);

    /// A key that stores its value in a variable, which must outlive it. Defined in field.h.
    template <class T>
    Key key(std::string name, T& target, Bounds bounds = {});

private:
    std::optional<Message> error_;
    std::vector<Message> remarks_;
};

} // namespace dtlab
