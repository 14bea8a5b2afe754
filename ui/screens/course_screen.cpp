#include "ui/screens/course_screen.h"

#include "ui/guide/guide.h"
#include "ui/lesson/lesson_panel.h"
#include "ui/lesson/step_pane.h"
#include "ui/widgets/parts.h"

#include <QStackedWidget>
#include <QVBoxLayout>

namespace dtlab {

CourseScreen::CourseScreen(Kit kit, LessonSession& session, const LessonWatcher& watcher)
    : kit_(std::move(kit)), session_(session), pages_(new QStackedWidget), pane_(new StepPane(kit_, session))
{
    auto* panel = new LessonPanel(kit_, session, watcher);
    pages_->addWidget(makePanes(panel, pane_, 35, 65));
    makeColumn(this, {}, 0)->addWidget(pages_);
    connect(panel, &LessonPanel::contentsRequested, this, &CourseScreen::showGuide);
    connect(panel, &LessonPanel::experimentRequested, this, &CourseScreen::experimentRequested);
    connect(pane_, &StepPane::exportRequested, this, &Screen::exportRequested);
}

std::optional<Figure> CourseScreen::figure() const
{
    return pane_->figure();
}

Result<Experiment> CourseScreen::experiment() const
{
    if (!session_.experiment().isScene())
        return session_.experiment();
    return session_.scene().checkNotSecret().map(
        [this] { return Experiment(session_.scene().experiment()); });
}

bool CourseScreen::showsGuide() const
{
    return pages_->currentWidget() == guide_;
}

void CourseScreen::showGuide()
{
    if (!guide_) {
        guide_ = new Guide(kit_, session_);
        pages_->addWidget(guide_);
        connect(guide_, &Guide::closed, this, &CourseScreen::showLesson);
        connect(guide_, &Guide::watchRequested, this, &CourseScreen::watchRequested);
    }
    playback().pause();
    pages_->setCurrentWidget(guide_);
    guide_->focusSearch();
}

void CourseScreen::showLesson()
{
    pages_->setCurrentIndex(0);
    setFocus();
}

} // namespace dtlab
