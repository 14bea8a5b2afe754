#pragma once

#include "core/checks/check.h"
#include "ui/style/theme.h"

#include <QWidget>

// How to make the same checks in an engine of one's own.

namespace dtlab {

QWidget* makeRecipeCard(const Theme& theme, const Check& check, bool isOutside);
/// A PDF of one A4 page.
QByteArray recipeSheet(const std::vector<Check>& checks);

} // namespace dtlab
