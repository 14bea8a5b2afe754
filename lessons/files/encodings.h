#pragma once

#include "core/base/result.h"

#include <QString>

#include <functional>
#include <optional>

namespace dtlab {

/// The text of a file in UTF-8 or UTF-16, or else in GBK. Almost any bytes are valid GBK, so that is only an
/// assumption, and is noted as one.
Result<QString> decodedFile(const QByteArray& bytes, const Place& place);
/// Nothing if the bytes are not valid in it.
std::optional<QString> decodedAsGbk(const QByteArray& bytes);

/// Tells the listener of something that was assumed about a file, unless it has been told that already.
void noteAssumption(const Message& assumption);
/// The listener may be called on any thread. It first hears whatever was noted while there was none.
void listenForAssumptions(std::function<void(const Message&)> listener);

} // namespace dtlab
