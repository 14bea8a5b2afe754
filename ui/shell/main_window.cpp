#include "ui/shell/main_window.h"

#include "core/experiment/write_experiment.h"
#include "lessons/files/user_files.h"
#include "lessons/model/new_lesson.h"
#include "ui/export/export_dialog.h"
#include "ui/lab/log_dialog.h"
#include "ui/screens/course_screen.h"
#include "ui/screens/lab_screen.h"
#include "ui/screens/scene_screen.h"
#include "ui/shell/top_bar.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

namespace dtlab {

MainWindow::MainWindow(Preferences& preferences, Theme theme)
    : preferences_(preferences), kit_{std::move(theme), &typesetter_}, record_(preferences.folder())
{
    setWindowIcon(QIcon(":/resources/dtlab.svg"));
    setAcceptDrops(true);
    resize(QSize(1440, 880).boundedTo(screen()->availableSize() - QSize(8, 36)));
    rebuild();
}

MainWindow::~MainWindow()
{
    // The screens and dialogs must go before the sessions that they show.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

Result<void> MainWindow::openLesson(const std::string& name)
{
    return openInCourse(name).map([&] {
        showTab(Course);
        courseScreen()->showLesson();
        if (!course_->entry().isShipped())
            preferences_.addRecentFile(course_->entry().folder);
    });
}

Result<void> MainWindow::openInCourse(const std::string& name)
{
    if (course_)
        return course_->open(name);
    auto session = std::make_unique<LessonSession>(record_);
    auto watcher = std::make_unique<LessonWatcher>(*session);
    return session->open(name).map([&] {
        course_ = std::move(session);
        watcher_ = std::move(watcher);
    });
}

CourseScreen* MainWindow::courseScreen() const
{
    return static_cast<CourseScreen*>(screens_[Course]);
}

Result<void> MainWindow::openExperiment(const Experiment& experiment, const QString& path)
{
    if (experiment.scene)
        return openScene([&](SceneSession& session) { return session.open(experiment, path); });
    return makePlan(experiment).map([&](const Plan&) {
        showTab(Lab);
        lab_->replace(experiment, path);
    });
}

Result<void> MainWindow::openScene(const std::function<Result<void>(SceneSession&)>& open)
{
    auto fresh = scene_ ? nullptr : std::make_unique<SceneSession>();
    return open(scene_ ? *scene_ : *fresh).map([&] {
        if (fresh)
            scene_ = std::move(fresh);
        showTab(SceneTab);
    });
}

Result<void> MainWindow::openFile(const QString& path)
{
    if (isLessonPath(path))
        return openLesson(path.toStdString());
    if (isRecordingFile(path))
        return readRecordingFile(path)
            .and_then([&](const Recording& recording) {
                return openScene([&](SceneSession& session) { return session.openRecording(recording); });
            })
            .map([&] { preferences_.addRecentFile(path); });
    if (QStringList{"csv", "tsv", "txt", "log", "dat"}.contains(QFileInfo(path).suffix().toLower()) &&
        !readTomlFile(path))
        return openLog(path);
    // Saving must never put TOML in place of the picture that an experiment came from.
    const QString savesTo = QFileInfo(path).suffix().toLower() == "toml" ? path : QString();
    return readExperimentKeys(path)
        .and_then([](const Node& keys) { return readExperiment({keys}, fileLoader()); })
        .and_then([&](const Experiment& experiment) { return openExperiment(experiment, savesTo); })
        .map([&] { preferences_.addRecentFile(path); });
}

Result<void> MainWindow::openLog(const QString& path)
{
    return readLogFile(path).map([&](LogTable table) {
        if (!tab_)
            showTab(Lab);
        auto* dialog = new LogDialog(kit_, std::move(table), this);
        QTimer::singleShot(0, dialog, &QDialog::open); // Once the window itself is there.
        preferences_.addRecentFile(path);
    });
}

void MainWindow::play()
{
    const auto start = [playback = &currentScreen()->playback()] {
        playback->setSpeed(1);
        playback->restart();
        playback->play();
    };
    EquationSession* stage = tab_ == Course ? &course_->equations() : tab_ == Lab ? &lab_->stage() : nullptr;
    if (stage && stage->job().isBusy())
        connect(&stage->job(), &BackgroundJob::idle, stage, start, Qt::SingleShotConnection);
    else
        start();
}

Screen* MainWindow::currentScreen() const
{
    return tab_ ? screens_[*tab_] : nullptr;
}

void MainWindow::rebuild()
{
    const bool showedGuide = courseScreen() && courseScreen()->showsGuide();
    delete takeCentralWidget();
    screens_ = {};
    applyTheme(kit_.theme);
    bar_ = new TopBar(kit_.theme);
    stack_ = new QStackedWidget;
    setCentralWidget(new QWidget);
    QVBoxLayout* column = makeColumn(centralWidget(), {}, 0);
    column->addWidget(bar_);
    column->addWidget(stack_, 1);

    connect(bar_, &TopBar::tabChosen, this, [this](int tab) { showTab(static_cast<Tab>(tab)); });
    connect(bar_, &TopBar::exportChosen, this, [this] { exportFigure(-1); });
    // Later, because the button that asked is about to be deleted.
    connect(bar_, &TopBar::languageChosen, this, [this](Language language) {
        preferences_.setLanguage(language);
        setLanguage(language);
        QTimer::singleShot(0, this, &MainWindow::rebuild);
    });
    connect(bar_, &TopBar::themeChosen, this, [this](const Theme& theme) {
        preferences_.setTheme(theme);
        kit_.theme = theme;
        QTimer::singleShot(0, this, &MainWindow::rebuild);
    });
    fillFileMenu(bar_->fileMenu());
    if (tab_)
        showTab(*tab_);
    if (tab_ == Course && showedGuide)
        courseScreen()->showGuide();
}

void MainWindow::showTab(Tab tab)
{
    if (tab_ != tab && currentScreen())
        currentScreen()->playback().pause();
    if (!screens_[tab]) {
        screens_[tab] = makeScreen(tab);
        stack_->addWidget(screens_[tab]);
        connect(screens_[tab], &Screen::exportRequested, this, &MainWindow::exportFigure);
    }
    tab_ = tab;
    bar_->setTab(tab);
    stack_->setCurrentWidget(screens_[tab]);
    screens_[tab]->setFocus();
    showTitle();
}

Screen* MainWindow::makeScreen(Tab tab)
{
    if (tab == Lab) {
        if (!lab_) {
            lab_ = std::make_unique<LabSession>();
            connect(lab_.get(), &LabSession::changed, this, &MainWindow::showTitle);
        }
        return new LabScreen(kit_, *lab_, record_);
    }
    if (tab == SceneTab) {
        if (!scene_) {
            scene_ = std::make_unique<SceneSession>();
            scene_->openShipped("mixed");
        }
        connect(scene_.get(), &SceneSession::changed, this, &MainWindow::showTitle, Qt::UniqueConnection);
        return new SceneScreen(kit_, *scene_);
    }
    if (!course_)
        openInCourse({});
    auto* screen = new CourseScreen(kit_, *course_, *watcher_);
    connect(screen, &CourseScreen::watchRequested, this, &MainWindow::watch);
    connect(screen, &CourseScreen::experimentRequested, this, [this, screen] {
        if (const Result<void> opened = screen->experiment().and_then(
                [this](const Experiment& shown) { return openExperiment(shown); });
            !opened)
            showProblem(this, opened.error());
    });
    return screen;
}

void MainWindow::fillFileMenu(QMenu& menu)
{
    menu.addAction(say("Open…"), QKeySequence::Open, this, [this] {
        askToOpen(this, say("Experiments, recordings and exported figures") + " (*.toml *.rec *.png *.svg)",
                  [this](const QString& path) { return openFile(path); });
    });
    menu.addAction(say("Identify a log from your own engine…"), this, [this] {
        askToOpen(this, say("Tables of t, x and perhaps v") + " (*)",
                  [this](const QString& path) { return openLog(path); });
    });
    QMenu* recent = menu.addMenu(say("Open recent"));
    menu.addAction(say("Save the experiment"), QKeySequence::Save, this, [this] {
        if (pathOf(tab_).isEmpty())
            askToSaveExperiment();
        else if (const Result<void> saved = saveExperiment(pathOf(tab_)); !saved)
            showProblem(this, saved.error());
    });
    menu.addAction(say("Save the experiment as…"), QKeySequence("Ctrl+Shift+S"), this,
                   &MainWindow::askToSaveExperiment);
    menu.addSeparator();
    menu.addAction(say("Open a lesson…"), this, [this] {
        askToOpen(this, say("Lessons") + " (lesson.toml)",
                  [this](const QString& path) { return openLesson(path.toStdString()); });
    });
    menu.addAction(say("New lesson from this experiment…"), this, &MainWindow::askForNewLesson);
    menu.addSeparator();
    menu.addAction(say("Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    bar_->addActions(menu.actions()); // So that their shortcuts work while the menu is closed.

    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : preferences_.recentFiles()) {
            recent->addAction(QFileInfo(path).fileName().replace('&', "&&"), this, [this, path] {
                if (const Result<void> opened = openFile(path); !opened)
                    showProblem(this, opened.error());
            });
        }
        recent->setEnabled(!recent->isEmpty());
    });
}

void MainWindow::askToSaveExperiment()
{
    const QString suggestion = pathOf(tab_).isEmpty() ? "experiment.toml" : pathOf(tab_);
    askToSave(this, suggestion, say("Experiment"),
              [this](const QString& path) { return saveExperiment(path); });
}

Result<void> MainWindow::saveExperiment(const QString& path)
{
    const auto write = [&](const std::string& text) {
        return writeFile(path, QByteArray::fromStdString(text));
    };
    const Result<void> saved =
        tab_ == Lab        ? lab_->save(path)
        : tab_ == SceneTab ? scene_->save(path)
                           : currentScreen()
                                 ->experiment()
                                 .and_then([](const Experiment& shown) { return writeExperiment(shown); })
                                 .and_then(write);
    return saved.map([&] { preferences_.addRecentFile(path); });
}

void MainWindow::exportFigure(int chart)
{
    currentScreen()->playback().pause();
    if (const Result<Experiment> open = currentScreen()->experiment(); !open)
        showProblem(this, open.error());
    else if (std::optional<Figure> figure = currentScreen()->figure())
        (new ExportDialog(kit_, std::move(*figure), chart, this))->open();
}

void MainWindow::askForNewLesson()
{
    const Result<Experiment> experiment = currentScreen()->experiment();
    if (!experiment) {
        showProblem(this, experiment.error());
        return;
    }
    askToSave(this, "my-lesson", say("A new folder"), [this, experiment](const QString& folder) {
        return createLesson(folder, *experiment, currentTranslator()).and_then([&] {
            return openLesson(folder.toStdString());
        });
    });
}

void MainWindow::watch(const std::string& fault, const std::string& check)
{
    openExperiment(fault.empty() ? sceneExperiment("stack").value() : showcaseOf(fault));
    const std::vector<Check>& checks = scene_->checklist().checks();
    if (const auto found = std::ranges::find(checks, check, &Check::id); found != checks.end())
        scene_->watchCheck(found - checks.begin());
}

void MainWindow::showTitle()
{
    QString what = tab_ == Course ? say("Course") : tab_ == Lab ? say("Lab") : say("Scene");
    if (!pathOf(tab_).isEmpty())
        what = QFileInfo(pathOf(tab_)).fileName();
    setWindowTitle(what + (hasUnsavedChanges(tab_) ? " •" : "") + " – dtlab");
}

QString MainWindow::pathOf(std::optional<Tab> tab) const
{
    return tab == Lab && lab_ ? lab_->path() : tab == SceneTab && scene_ ? scene_->path() : QString();
}

bool MainWindow::hasUnsavedChanges(std::optional<Tab> tab) const
{
    return (tab == Lab && lab_ && lab_->hasUnsavedChanges()) ||
           (tab == SceneTab && scene_ && scene_->hasUnsavedChanges());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    if (const Result<void> opened = openFile(event->mimeData()->urls().value(0).toLocalFile()); !opened)
        showProblem(this, opened.error());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (scene_)
        scene_->returnToUnsaved();
    const auto needsAsking = [this](Tab tab) { return hasUnsavedChanges(tab) && !discarded_.contains(tab); };
    const Tab tab = needsAsking(Lab) ? Lab : SceneTab;
    if (!needsAsking(tab))
        return;
    event->ignore();
    showTab(tab);
    const QString name = pathOf(tab).isEmpty() ? say("Untitled scene") : QFileInfo(pathOf(tab)).fileName();
    auto* box = new QMessageBox(QMessageBox::Question, "dtlab", say("Save the changes to %1?").arg(name),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box, &QMessageBox::finished, this, [this, tab](int answer) {
        const auto closeSoon = [this] { QTimer::singleShot(0, this, &QWidget::close); };
        const auto saveAndClose = [this, closeSoon](const QString& path) {
            return saveExperiment(path).map(closeSoon);
        };
        if (answer == QMessageBox::Discard) {
            if (tab == SceneTab)
                scene_->discardChanges();
            else
                discarded_.insert(tab);
            closeSoon();
        } else if (answer != QMessageBox::Save) {
            discarded_.clear();
        } else if (pathOf(tab).isEmpty()) {
            askToSave(this, "experiment.toml", say("Experiment"), saveAndClose);
        } else if (const Result<void> saved = saveAndClose(pathOf(tab)); !saved) {
            showProblem(this, saved.error());
        }
    });
    box->open();
}

} // namespace dtlab
