#pragma once

#include "ui/style/theme.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// What every view needs in order to draw. Views are rebuilt when the theme or the language changes.
struct Kit {
    Theme theme;
    Typesetter* typesetter = nullptr;
    bool waitsForFormulas = false; ///< Paper cannot be drawn again once they are ready.

    /// Null while it is still being typeset.
    std::shared_ptr<const Typeset> formula(const QString& tex, Typesetter::Style style) const
    {
        return waitsForFormulas ? typesetter->waitFor(tex, style) : typesetter->find(tex, style);
    }
};

} // namespace dtlab
