#include "ui/shell/talk_desk.h"

#include "ui/export/handout_dialog.h"
#include "ui/shell/main_window.h"
#include "ui/slides/talk_handout.h"
#include "ui/text/language.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QMenu>

namespace dtlab {

TalkScreen* TalkDesk::makeScreen(const Kit& kit)
{
    auto* screen = new TalkScreen(kit, session_);
    connect(screen, &TalkScreen::presentRequested, this,
            [this] { orComplain(window_.lectern().presentShown()); });
    connect(screen, &TalkScreen::handoutRequested, this, [this, kit] { handOut(kit); });
    connect(&screen->form(), &SlideForm::openRequested, this, &TalkDesk::openLivePart);
    connect(&screen->form(), &SlideForm::livePartWanted, this, [this](SlideForm::Source tab) {
        orComplain(keysFrom(tab).map([this](const Node& keys) { session_.setLivePart(keys); }));
    });
    return screen;
}

TalkScreen& TalkDesk::showScreen()
{
    window_.showTab(MainWindow::TalkTab);
    return static_cast<TalkScreen&>(window_.screenOf(MainWindow::TalkTab));
}

void TalkDesk::fillMenu(QMenu& menu)
{
    menu.addAction(say("Add this to the talk"), this, &TalkDesk::addShown)
        ->setShortcuts({Qt::Key_F6, QKeySequence("Ctrl+T")});
    menu.addAction(say("New talk"), this, [this] {
        session_.startNew();
        showScreen().form().focusTitle();
    });
    menu.addAction(say("Open a talk…"), this, [this] {
        askToOpen(&window_, say("Talks") + " (*.toml)",
                  [this](const QString& path) { return window_.openFile(path); });
    });
    menu.addAction(say("Open the 50-minute lecture"), this, [this] { orComplain(open("lecture")); });
    menu.addSeparator();
}

Result<void> TalkDesk::open(const std::string& name)
{
    return session_.openTalk(name).map([this] { showScreen(); });
}

Result<Lectern::Programme> TalkDesk::programme()
{
    return session_.talk().map([this](const Talk& talk) {
        return Lectern::Programme{talk, showScreen().shownSlide(),
                                  [this](int slide) { showScreen().showSlide(slide); }};
    });
}

void TalkDesk::handOut(const Kit& kit)
{
    const QString name = session_.path().isEmpty() ? "talk" : QFileInfo(session_.path()).completeBaseName();
    orComplain(session_.talk().map([&](const Talk& talk) {
        askForTalkHandout(
            kit.theme, name,
            [talk, typesetter = kit.typesetter](const QString& path, bool withAnswers,
                                                const Progress& progress) {
                return saveTalkHandout(talk, withAnswers, path, *typesetter, progress);
            },
            &window_);
    }));
}

Result<Node> TalkDesk::keysFrom(SlideForm::Source tab)
{
    Screen& screen = window_.screenOf(static_cast<MainWindow::Tab>(tab));
    if (tab == SlideForm::Course)
        return session_.keysShowing(window_.course().entry(), window_.course().step().id);
    return screen.experiment().and_then(
        [&](const Experiment& shown) { return TalkSession::keysShowing(shown, screen.playback().speed()); });
}

void TalkDesk::addShown()
{
    if (window_.tab() == MainWindow::TalkTab) {
        showNotice(
            &window_,
            say("This key adds what the Course, the Lab or the Scene shows. Go to one of them first."));
        return;
    }
    orComplain(keysFrom(static_cast<SlideForm::Source>(window_.tab())).map([this](const Node& keys) {
        session_.insertAfter(keys);
        const Talk talk = session_.allSlides();
        const auto number = std::ranges::find(talk, session_.chosen(), &Slide::source) - talk.begin() + 1;
        showNotice(&window_, say("Added to the talk, as slide %1").arg(number));
    }));
}

void TalkDesk::openLivePart()
{
    orComplain(showScreen().experiment().and_then(
        [this](const Experiment& shown) { return window_.openExperiment(shown); }));
}

void TalkDesk::orComplain(const Result<void>& done)
{
    if (!done)
        showProblem(&window_, done.error());
}

} // namespace dtlab
