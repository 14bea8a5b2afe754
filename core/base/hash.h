#pragma once

#include "core/base/vectors.h"

#include <bit>
#include <cstdint>

namespace dtlab {

/// Boils numbers down to 64 bits, so that a change in the last bit of any of them shows.
class Hash {
public:
    void add(std::uint64_t word)
    {
        // The odd factor is 2^64 over the golden ratio; the shift feeds high bits back to the low ones.
        value_ = (value_ ^ word) * 0x9E3779B97F4A7C15;
        value_ ^= value_ >> 29;
    }

    void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }

    void add(const Vec3& vector)
    {
        for (const double part : vector)
            add(part);
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

} // namespace dtlab
