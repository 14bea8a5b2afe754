#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

class QVBoxLayout;

namespace dtlab {

class KeyForm;

/// A card for each joint and each spring on one body, in which it is edited or deleted.
class AttachmentCards : public QWidget {
public:
    AttachmentCards(Theme theme, SceneSession& session);

    /// With -1, it shows nothing.
    void showFor(int body);
    /// `attach` puts a new one on the body.
    void add(void (*attach)(Scene&, int));

private:
    /// One of the scene's joints or springs.
    struct Item {
        bool isJoint = false;
        std::size_t index = 0;

        /// Calls `use` with the scene's list that holds it.
        auto visitList(Scene& scene, const auto& use) const
        {
            return isJoint ? use(scene.joints) : use(scene.springs);
        }
        bool operator==(const Item&) const = default;
    };

    void addCard(Item item);

    Theme theme_;
    SceneSession& session_;
    QVBoxLayout* column_;
    int body_ = -1;
    std::vector<Item> items_;
    std::vector<KeyForm*> forms_;
};

} // namespace dtlab
