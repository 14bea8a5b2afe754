#pragma once

#include "ui/guide/outline_page.h"

namespace dtlab {

/// Every term, in the order of the reader's alphabet. Each leads to the lesson that teaches it.
QWidget* makeGlossaryPage(const Theme& theme, const OpenLesson& open);

/// The terms and the steps that a query finds.
QWidget* makeSearchPage(const Theme& theme, const QString& query, const OpenLesson& open);

} // namespace dtlab
