#pragma once

#include "ui/text/kit.h"

class QWidget;

namespace dtlab {

/// The methods on one page, which can be saved as a PDF.
QWidget* makeReferencePage(const Kit& kit);

} // namespace dtlab
