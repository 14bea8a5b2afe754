#pragma once

#include "core/base/message.h"

#include <tl/expected.hpp>

namespace dtlab {

/// A value, or the reason why there is none.
template <class T>
using Result = tl::expected<T, Message>;

inline tl::unexpected<Message> failure(Message reason)
{
    return tl::unexpected<Message>(std::move(reason));
}

} // namespace dtlab
