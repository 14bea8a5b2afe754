#pragma once

#include "ui/screens/talk_screen.h"
#include "ui/shell/lectern.h"

namespace dtlab {

class MainWindow;

/// All that joins the talk to the rest of the window: adding what another tab shows, presenting it, and
/// handing it out.
class TalkDesk : public QObject {
public:
    explicit TalkDesk(MainWindow& window) : window_(window) {}

    TalkSession& session() { return session_; }
    TalkScreen* makeScreen(const Kit& kit);
    /// With its entries for talks.
    void fillMenu(QMenu& menu);

    /// By the id of a built-in one, or a path.
    Result<void> open(const std::string& name);
    /// From the slide that is chosen.
    Result<Lectern::Programme> programme();
    void handOut(const Kit& kit);

private:
    TalkScreen& showScreen();
    /// The keys of a slide with what that tab shows.
    Result<Node> keysFrom(SlideForm::Source tab);
    void addShown();
    void openLivePart();
    void orComplain(const Result<void>& done);

    MainWindow& window_;
    TalkSession session_;
};

} // namespace dtlab
