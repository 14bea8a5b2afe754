#pragma once

#include "ui/guide/outline_page.h"

namespace dtlab {

/// Shows a fault in the Scene, a check, or that check under that fault. Either may be empty.
using Watch = std::function<void(const std::string& fault, const std::string& check)>;

/// "What is going wrong?": a moving picture of each symptom, and for the one picked its causes, checks and
/// lessons.
QWidget* makeSymptomsPage(const Theme& theme, const OpenLesson& open, const Watch& watch);

} // namespace dtlab
