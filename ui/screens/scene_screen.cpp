#include "ui/screens/scene_screen.h"

#include "ui/export/shown_figure.h"
#include "ui/scene/panels/checklist_panel.h"
#include "ui/scene/panels/faults_panel.h"
#include "ui/scene/panels/inspector.h"
#include "ui/scene/panels/settings_panel.h"
#include "ui/scene/scene_tools.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QButtonGroup>
#include <QStackedWidget>

namespace dtlab {

SceneScreen::SceneScreen(const Kit& kit, SceneSession& session)
    : theme_(kit.theme),
      session_(session),
      pane_(new ScenePane(kit, session, {})),
      tabs_(new QButtonGroup(this)),
      pages_(new QStackedWidget)
{
    auto* left = new QWidget;
    QVBoxLayout* column = makeColumn(left, {}, 0);
    column->addWidget(new SceneTools(theme_, session_));
    column->addWidget(pane_, 1);
    setPanes(left, makePanel(), 75, 25);

    connect(&session, &SceneSession::changed, this, &SceneScreen::showMode);
    // In a scene's figure, the view of the world comes before the charts.
    connect(&pane_->charts(), &ChartGrid::exportRequested, this,
            [this](int chart) { emit exportRequested(chart + 1); });
    showPage(session.faults().empty() || session.mystery() ? Checklist : Faults);
    showMode();
}

std::optional<Figure> SceneScreen::figure() const
{
    return figureOf(session_, pane_->charts());
}

Result<Experiment> SceneScreen::experiment() const
{
    return session_.checkNotSecret().map([this] { return Experiment(session_.experiment()); });
}

QWidget* SceneScreen::makePanel()
{
    auto* bar = new QWidget;
    bar->setObjectName("bar");
    bar->setAttribute(Qt::WA_StyledBackground);
    bar->setLayout(makeRow({}, 0));
    for (const QString& name : {say("Checklist"), say("Faults"), say("Objects"), say("Solver")}) {
        QToolButton* tab = makeToggle(name, "tab");
        tab->setFont(theme_.font(14, QFont::Medium));
        tab->setStyleSheet("padding-left: 0; padding-right: 0");
        tab->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        tabs_->addButton(tab, bar->layout()->count());
        bar->layout()->addWidget(tab);
    }
    // The arrow keys check a tab without clicking it.
    connect(tabs_, &QButtonGroup::idToggled, this, [this](int page, bool on) {
        if (on && pages_->currentWidget() != made_[page])
            showPage(static_cast<Page>(page));
    });

    auto* panel = new QWidget;
    panel->setMinimumWidth(theme_.px(310));
    QVBoxLayout* column = makeColumn(panel, {}, 0);
    column->addWidget(bar);
    column->addWidget(pages_, 1);
    return panel;
}

void SceneScreen::showPage(Page page)
{
    if (!made_[page]) {
        made_[page] = makeSidePanel(page == Checklist ? new ChecklistPanel(theme_, session_)
                                    : page == Faults  ? new FaultsPanel(theme_, session_)
                                    : page == Objects ? new Inspector(theme_, session_)
                                                      : makeSettingsPanel(theme_, session_));
        made_[page]->setAccessibleName(tabs_->button(page)->accessibleName());
        pages_->addWidget(made_[page]);
    }
    pages_->setCurrentWidget(made_[page]);
    tabs_->button(page)->setChecked(true);
    pane_->setArranging(page == Objects);
    if (page != Checklist && session_.watchedCheck())
        session_.watchCheck({});
    if (page == Objects) { // What is edited is how things start.
        playback().pause();
        playback().restart();
    }
}

void SceneScreen::showMode()
{
    const bool isMystery = session_.mystery().has_value();
    for (const Page page : {Faults, Objects, Solver})
        tabs_->button(page)->setEnabled(!isMystery);
    if (session_.watchedCheck())
        showPage(Checklist);
    else if (session_.scene().objectCount() == 0 && pages_->currentWidget() != made_[Objects] &&
             !std::exchange(wasEmpty_, true))
        showPage(Objects); // There is nothing else to do with it yet.
    wasEmpty_ = session_.scene().objectCount() == 0;
    if (std::exchange(wasMystery_, isMystery) != isMystery)
        showPage(isMystery ? Checklist : Faults);
}

} // namespace dtlab
