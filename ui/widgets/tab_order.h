#pragma once

class QWidget;

namespace dtlab {

/// Makes Tab go from `top` through its controls in the order in which they are laid out. Qt's own order is
/// the one in which they were made, which puts whatever has been rebuilt last.
void orderTabsByLayout(QWidget* top);

} // namespace dtlab
