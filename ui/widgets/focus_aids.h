#pragma once

class QWidget;

// For those who go through the window with Tab. Someone who only clicks sees neither.

namespace dtlab {

/// Draws a ring around a widget that has no sign of its own for having the focus.
void ringWhenFocused(QWidget* widget);

/// Shows the widget's tool tip when Tab reaches it, as pointing at it would.
void showTipWhenFocused(QWidget* widget);

} // namespace dtlab
