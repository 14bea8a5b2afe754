#pragma once

#include "ui/style/theme.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// What every view needs in order to draw. Views are rebuilt when the theme or the language changes.
struct Kit {
    Theme theme;
    Typesetter* typesetter = nullptr;
};

} // namespace dtlab
