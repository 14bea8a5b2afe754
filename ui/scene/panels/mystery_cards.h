#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// Takes a number, and starts the mystery that goes with it.
QWidget* makeMysteryStarter(const Theme& theme, SceneSession& session);
/// Where the learner names the fault. It shows only during a mystery.
QWidget* makeGuessCard(const Theme& theme, SceneSession& session);

} // namespace dtlab
