#pragma once

#include "ui/style/theme.h"

class QTextDocument;

namespace dtlab {

/// Colours C++, or a rule, for as long as the document lives.
void highlightCode(QTextDocument* document, const Theme& theme);

} // namespace dtlab
