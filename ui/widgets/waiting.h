#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"

class QWidget;

namespace dtlab {

/// Runs work that must stay on the window's thread, behind a bar that can stop it. Being stopped is no
/// failure.
Result<void> whileWaiting(QWidget* parent, const std::function<Result<void>(const Progress&)>& work);

/// For one long call that cannot report on itself. It runs on another thread while this one keeps reporting
/// `share`, so that the window stays alive. Without a `progress` it is simply called.
void meanwhile(const Progress& progress, double share, const std::function<void()>& call);

} // namespace dtlab
