#pragma once

#include "core/scenes/edit_scene.h"
#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QToolButton;

namespace dtlab {

class KeyForm;

/// Adds, edits and deletes a scene's objects. It shows the one that the view follows.
class Inspector : public QWidget {
public:
    Inspector(const Theme& theme, SceneSession& session);

private:
    void showObjects();
    void showChosen();
    int chosen() const;
    /// `insert` adds the object, and returns its number.
    void addAbove(const Vec3& spot, const std::function<int(SceneSubject&)>& insert);
    void remove();
    Result<void> apply(Node keys);

    SceneSession& session_;
    QComboBox* objects_;
    QLabel* mover_;
    KeyForm* form_;
    QToolButton* copy_;
    QToolButton* delete_;
    int shown_ = -1; ///< The object whose keys are in the form.
};

} // namespace dtlab
