#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"

class QWidget;

namespace dtlab {

/// Runs work that must stay on the window's thread, behind a bar that can stop it. Being stopped is no
/// failure.
Result<void> whileWaiting(QWidget* parent, const std::function<Result<void>(const Progress&)>& work);

} // namespace dtlab
