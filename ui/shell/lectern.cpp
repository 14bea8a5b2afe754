#include "ui/shell/lectern.h"

#include "ui/export/figure_files.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QGuiApplication>
#include <QMenu>
#include <QScreen>

namespace dtlab {

Lectern::Lectern(QWidget& window, const Kit& kit, Preferences& preferences, Shown shown, AddShown addShown)
    : window_(window),
      kit_(kit),
      preferences_(preferences),
      shown_(std::move(shown)),
      addShown_(std::move(addShown))
{
}

void Lectern::fillMenu(QMenu& menu)
{
    const auto orComplain = [this](const Result<void>& done) {
        if (!done)
            showProblem(&window_, done.error());
    };
    menu.addAction(say("Present this"), QKeySequence(Qt::Key_F5), this,
                   [this, orComplain] { orComplain(presentShown()); });
    QAction* resume = menu.addAction(say("Resume where you left off"), QKeySequence("Shift+F5"), this,
                                     [this] { present(left_.first, left_.second); });
    resume->setEnabled(!left_.first.empty());
    connect(this, &Lectern::started, resume, [resume] { resume->setEnabled(true); });
    menu.addAction(say("Present the 50-minute lecture"), this,
                   [this, orComplain] { orComplain(presentTalk("lecture")); });
    menu.addAction(say("Present a talk…"), this, [this] {
        askToOpen(&window_, say("Talks") + " (*.toml)",
                  [this](const QString& path) { return presentTalk(path.toStdString()); });
    });
    menu.addSeparator();
    menu.addAction(say("Add this to a talk…"), this, [this] {
        askToAppend(&window_, lastTalk_, say("Talks"),
                    [this](const QString& path) { return addShown_(lastTalk_ = path); });
    });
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
    return shown_().map([this](const std::pair<Talk, int>& shown) { present(shown.first, shown.second); });
}

Result<void> Lectern::presentTalk(const std::string& name)
{
    return loadTalk(name, readExperimentKeys).map([this](const Talk& talk) { present(talk, 0); });
}

void Lectern::present(Talk talk, int first)
{
    emit started();
    projection_ = std::make_unique<Projection>(std::move(talk), first, kit_, preferences_.textSize(),
                                               preferences_.display());
    // Later, because the key that asks belongs to a window that is about to be deleted.
    connect(projection_.get(), &Projection::left, this, &Lectern::leave, Qt::QueuedConnection);
    window_.hide();
}

void Lectern::leave()
{
    if (!projection_)
        return;
    left_ = {projection_->presentation().talk(), projection_->presentation().index()};
    projection_.reset();
    applyTheme(kit_.theme);
    window_.show();
    window_.activateWindow();
}

} // namespace dtlab
