#pragma once

#include "core/checks/check.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// One row of the checklist. It says pass or fail by a sign and a word as well as by colour.
/// `verdict` is null while the check runs.
QWidget* makeCheckCard(const Theme& theme, const Check& check, const Verdict* verdict);

} // namespace dtlab
