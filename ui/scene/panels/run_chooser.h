#pragma once

#include "ui/scene/scene_session.h"

class QComboBox;

namespace dtlab {

/// A list from which to choose the run that the forms show and change. It is hidden while there are no runs.
QComboBox* makeRunChooser(SceneSession& session, QWidget* parent);

} // namespace dtlab
