#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// The step and the solver's settings, and the runs that differ in them.
QWidget* makeSettingsPanel(const Theme& theme, SceneSession& session);

/// Sets some of them, and plays the scene from its start.
Result<void> applySettings(SceneSession& session, const Node& keys);

} // namespace dtlab
