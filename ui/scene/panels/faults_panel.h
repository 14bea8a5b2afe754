#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

class QVBoxLayout;

namespace dtlab {

class Switch;

/// A switch for each fault. Under one that is on stand its symptom, cause and cure, and its edit to the step.
class FaultsPanel : public QWidget {
public:
    FaultsPanel(const Theme& theme, SceneSession& session);

private:
    struct Entry {
        const Fault* fault;
        Switch* toggle;
        QVBoxLayout* below;
    };

    void flip(const Entry& entry, bool on);
    void showFaults();
    QWidget* makeCardFor(const Fault& fault);

    Theme theme_;
    SceneSession& session_;
    std::vector<Entry> entries_;
    std::optional<std::pair<std::vector<std::string>, std::string>>
        shown_; ///< The faults, and the last mystery's outcome.
};

} // namespace dtlab
