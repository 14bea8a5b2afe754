#pragma once

#include "ui/export/web/svg_canvas.h"
#include "ui/text/markdown.h"

namespace dtlab {

/// The HTML of a text as the window has read it, with its formulas as outlines. Only tags of our own get in:
/// whatever the text holds is escaped.
QString htmlOf(MarkdownDocument& document, SvgStock& stock);

/// Likewise of its first paragraph alone, with no tag around it.
QString inlineHtmlOf(MarkdownDocument& document, SvgStock& stock);

} // namespace dtlab
