#pragma once

#include "core/stepping/method.h"

#include <QString>

// The program carries the very files that it is built from.

namespace dtlab {

struct SourceExcerpt {
    QString path;  ///< From the top of the project.
    QString shown; ///< The lines that matter.
    QString whole;
};

SourceExcerpt sourceOf(const Method& method);
/// The function of a stage of the engine, or of a fault, with the comment above it. Empty if there is none.
SourceExcerpt sourceOfStage(const QString& name);

/// By the id of a method, or the name of a function of the engine or of a fault.
Result<SourceExcerpt> sourceNamed(const std::string& name);

} // namespace dtlab
