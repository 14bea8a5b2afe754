#pragma once

#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// The engine's lists of stages, with the edits of these faults marked, beside the source of whichever
/// is chosen.
void openStepDialog(const Theme& theme, const std::vector<std::string>& faults, QWidget* parent);

/// Only the lines that one fault changes, and their neighbours.
QWidget* makeDiffView(const Theme& theme, const std::string& fault);

} // namespace dtlab
