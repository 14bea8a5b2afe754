#pragma once

#include "lessons/model/prose.h"
#include "ui/text/kit.h"

namespace dtlab {

/// The formulas of a page that TeX cannot read, each at its line. Unless the kit waits for formulas, those
/// that are still being typeset are passed over.
std::vector<Message> formulaMistakesIn(const Page& page, const Kit& kit);

} // namespace dtlab
