#pragma once

#include <cstddef>
#include <vector>

namespace dtlab {

/// A list whose capacity is chosen once, so that filling it never allocates.
/// What does not fit is dropped and counted.
template <class T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t capacity) : capacity_(capacity) { items_.reserve(capacity); }
    Buffer(const Buffer& other) { *this = other; }
    Buffer(Buffer&&) noexcept = default;
    ~Buffer() = default;
    Buffer& operator=(Buffer&&) noexcept = default;

    /// A copied std::vector forgets its spare room; a copied Buffer keeps it.
    Buffer& operator=(const Buffer& other)
    {
        if (this != &other) {
            items_.reserve(other.capacity_);
            items_.assign(other.items_.begin(), other.items_.end());
            capacity_ = other.capacity_;
            dropped_ = other.dropped_;
        }
        return *this;
    }

    void push(const T& item)
    {
        if (items_.size() < capacity_)
            items_.push_back(item);
        else
            ++dropped_;
    }

    /// Appends an item with its defaults, and lets `fill` change it where it lies. That saves copying a large
    /// one.
    void pushFilled(const auto& fill)
    {
        if (items_.size() < capacity_)
            fill(items_.emplace_back());
        else
            ++dropped_;
    }

    void clear() { items_.clear(); }

    template <class Predicate>
    void eraseIf(Predicate predicate)
    {
        std::erase_if(items_, predicate);
    }

    std::size_t size() const { return items_.size(); }
    std::size_t capacity() const { return capacity_; }
    /// How many items did not fit, ever.
    std::size_t dropped() const { return dropped_; }

    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<T> items_;
    std::size_t capacity_ = 0;
    std::size_t dropped_ = 0;
};

} // namespace dtlab
