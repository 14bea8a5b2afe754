#include "ui/shell/lectern.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QGuiApplication>
#include <QMenu>
#include <QScreen>

namespace dtlab {

Lectern::Lectern(QWidget& window, const Kit& kit, Preferences& preferences,
                 std::function<Result<Programme>()> shown)
    : window_(window), kit_(kit), preferences_(preferences), shown_(std::move(shown))
{
}

void Lectern::fillMenu(QMenu& menu)
{
    const auto add = [&](const QString& name, const QKeySequence& keys, Result<void> (Lectern::*start)()) {
        return menu.addAction(name, keys, this, [this, start] {
            if (const Result<void> done = (this->*start)(); !done)
                showProblem(&window_, done.error());
        });
    };
    add(say("Present this"), Qt::Key_F5, &Lectern::presentShown);
    QAction* again = add(say("Resume where you left off"), QKeySequence("Shift+F5"), &Lectern::resume);
    again->setEnabled(presentation_ != nullptr);
    connect(this, &Lectern::started, again, [again] { again->setEnabled(true); });
    QMenu* displays = menu.addMenu(say("Show the room’s view on"));
    connect(displays, &QMenu::aboutToShow, this, [this, displays] { fillDisplays(*displays); });
}

void Lectern::fillDisplays(QMenu& menu)
{
    menu.clear();
    const auto add = [&](const QString& text, const QString& name) {
        QAction* choice = menu.addAction(text, this, [this, name] { preferences_.setDisplay(name); });
        choice->setCheckable(true);
        choice->setChecked(name == preferences_.display());
    };
    add(say("The second display, if there is one"), {});
    for (const QScreen* screen : QGuiApplication::screens())
        add(QString("%1 (%2 × %3)")
                .arg(screen->name())
                .arg(screen->size().width())
                .arg(screen->size().height()),
            screen->name());
}

Result<void> Lectern::presentShown()
{
    return shown_().map([this](const Programme& shown) {
        projection_.reset();
        ink_.reset();
        presentation_ = std::make_unique<Presentation>(shown.talk, shown.first);
        ink_ = std::make_unique<Ink>(*presentation_);
        returnTo_ = shown.returnTo;
        project();
        projection_->hintAtKeys();
    });
}

Result<void> Lectern::resume()
{
    if (returnTo_) {
        returnTo_(presentation_->index());
        const Result<Programme> now = shown_();
        if (!now || !std::ranges::equal(now->talk, presentation_->talk(), &Slide::looksLike))
            return presentShown();
    }
    project();
    return {};
}

void Lectern::project()
{
    emit started();
    projection_ = std::make_unique<Projection>(*presentation_, *ink_, kit_, preferences_.textSize(),
                                               preferences_.display());
    // Later, because the key that asks belongs to a window that is about to be deleted.
    connect(projection_.get(), &Projection::left, this, &Lectern::leave, Qt::QueuedConnection);
    window_.hide();
}

void Lectern::leave()
{
    if (!projection_)
        return;
    projection_.reset();
    presentation_->setBlank(false);
    presentation_->session().playback().pause();
    applyTheme(kit_.theme);
    window_.show();
    window_.activateWindow();
    if (returnTo_)
        returnTo_(presentation_->index());
}

} // namespace dtlab
