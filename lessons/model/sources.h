#pragma once

#include "core/stepping/method.h"

#include <QStringList>

// The program carries the very files that it is built from.

namespace dtlab {

struct SourceExcerpt {
    QString path;  ///< From the top of the project.
    QString shown; ///< The lines that matter.
    QString whole;
    QString name; ///< Of the function or the type. Empty for an integrator, whose file names it.

    QString caption() const { return name.isEmpty() ? path : path + " · " + name; }
};

SourceExcerpt sourceOf(const Method& method);
/// A function or a type of the engine or of a fault, with the comment above it. Empty if there is none.
SourceExcerpt definitionOf(const QString& name);
/// The other types and functions that the excerpt mentions and definitionOf can find, in order of appearance.
QStringList namesUsedIn(const SourceExcerpt& source);

/// For a place whose own text explains the code. Of a function, only the body is left.
SourceExcerpt withoutComment(SourceExcerpt source);

/// What `::: source` shows: a method by its id, or a function or a type by its present or former name.
Result<SourceExcerpt> sourceNamed(const std::string& name);

} // namespace dtlab
