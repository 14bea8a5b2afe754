#pragma once

#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// In grey or in serif, if its style says so.
Theme themeOf(const Figure& figure);

/// With the headings, labels, annotations and legends that its style gives them.
std::vector<Chart> styledCharts(const Figure& figure);

/// The curves of a scene's charts usually mean different things, so each has its own legend.
bool hasOwnLegends(const Figure& figure);

/// The first of its words that looks like TeX, and will be drawn as text. Empty if there is none.
Message texMistakeIn(const Figure& figure, Typesetter& typesetter);

} // namespace dtlab
