#pragma once

#include "ui/present/presentation.h"
#include "ui/text/kit.h"

class QDialog;

namespace dtlab {

/// A dialog over `window` with a thumbnail of every slide, its questions still open. A click or Enter goes to
/// one.
QDialog* makeSlidePicker(const Kit& kit, Presentation& presentation, QWidget* window);

} // namespace dtlab
