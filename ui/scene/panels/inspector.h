#pragma once

#include "core/scenes/edit_scene.h"
#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLayout;
class QPushButton;
class QToolButton;

namespace dtlab {

class AttachmentCards;
class KeyForm;
class Switch;

/// Adds, edits and deletes a scene's objects, springs and joints. It shows the object that the view follows.
class Inspector : public QWidget {
public:
    Inspector(const Theme& theme, SceneSession& session);

private:
    QLayout* makeAddButtons(const Theme& theme);
    Result<void> setTitle(const Node& keys);
    void showObjects();
    void showChosen();
    int chosen() const;
    /// `insert` adds the object, and returns its number.
    void addAbove(const Vec3& spot, const std::function<int(SceneSubject&)>& insert);
    void remove();
    Result<void> apply(Node keys);

    SceneSession& session_;
    KeyForm* title_;
    QComboBox* objects_;
    QLabel* mover_;
    Switch* compare_;
    KeyForm* form_;
    AttachmentCards* attachments_;
    std::vector<QPushButton*> forBodies_; ///< They add something to the chosen body.
    QToolButton* copy_;
    QToolButton* delete_;
    int shown_ = -1; ///< The object whose keys are in the form.
};

} // namespace dtlab
