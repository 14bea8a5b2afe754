#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

class QHBoxLayout;

namespace dtlab {

/// The top row of a panel that edits the scene: its heading, and the buttons and keys for undo and redo.
QHBoxLayout* makeUndoRow(const Theme& theme, const QString& heading, SceneSession& session);

} // namespace dtlab
