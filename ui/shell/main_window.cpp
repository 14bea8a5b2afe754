#include "ui/shell/main_window.h"

#include "core/experiment/experiment_file.h"
#include "lessons/files/encodings.h"
#include "lessons/files/user_files.h"
#include "lessons/model/new_lesson.h"
#include "ui/export/export_dialog.h"
#include "ui/export/figure_files.h"
#include "ui/export/handout_dialog.h"
#include "ui/lab/log_dialog.h"
#include "ui/screens/course_screen.h"
#include "ui/screens/lab_screen.h"
#include "ui/screens/scene_screen.h"
#include "ui/shell/closing.h"
#include "ui/shell/outside_files.h"
#include "ui/shell/top_bar.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/parts.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QScreen>
#include <QStackedWidget>

#include <tuple>

namespace dtlab {

MainWindow::MainWindow(Preferences& preferences, Theme theme)
    : preferences_(preferences),
      theme_(std::move(theme)),
      kit_{magnified(theme_, preferences.textSize()), &typesetter_},
      lectern_(*this, kit_, preferences, [this] { return shownAsTalk(); }),
      record_(preferences.folder()),
      rescue_(
          preferences.folder(), [this] { return workAtRisk(); },
          [this](const Message& failure) { showNotice(this, worded(failure)); })
{
    setWindowIcon(QIcon(":/resources/dtlab.svg"));
    acceptFilesFromOutside(*this, [this](const QString& path) { return openFile(path); });
    // Only once events run. If the window never gets that far, whoever made it hears them instead.
    QTimer::singleShot(0, this, [this] {
        listenForAssumptions([this](const Message& assumption) {
            QMetaObject::invokeMethod(
                this, [this, assumption] { showNotice(this, reported(assumption)); }, Qt::QueuedConnection);
        });
    });
    follow(talk_.session());
    connect(&lectern_, &Lectern::started, this, [this] { currentScreen()->playback().pause(); });
    resize(QSize(1440, 880).boundedTo(screen()->availableSize() - QSize(8, 36)));
    rebuild();
}

MainWindow::~MainWindow()
{
    listenForAssumptions({});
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
    return experiment.visit(
        [&](const SceneExperiment& onScene) {
            return openScene([&](SceneSession& session) { return session.tryOpen(onScene, path); });
        },
        [&](const EquationExperiment& onEquations) {
            return makePlan(onEquations).map([&](const Plan&) {
                showTab(Lab);
                lab_->open(onEquations, path);
            });
        });
}

Result<void> MainWindow::openScene(const std::function<Result<void>(SceneSession&)>& open)
{
    auto fresh = scene_ ? nullptr : std::make_unique<SceneSession>();
    return open(scene_ ? *scene_ : *fresh).map([&] {
        if (fresh) {
            scene_ = std::move(fresh);
            follow(*scene_);
        }
        showTab(SceneTab);
    });
}

Result<void> MainWindow::openFile(const QString& path)
{
    if (isLessonPath(path))
        return openLesson(path.toStdString());
    if (isTalk(readTomlFile(path).value_or(Node{})))
        return talk_.open(path.toStdString()).map([&] { preferences_.addRecentFile(path); });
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

Result<void> MainWindow::presentTalk(const std::string& name)
{
    // Reading it whole first reports a mistake at its line.
    return loadTalk(name, readExperimentKeys)
        .and_then([&](const Talk&) { return talk_.open(name); })
        .and_then([this] { return lectern_.presentShown(); });
}

void MainWindow::play()
{
    Presentation* presentation = lectern_.projection() ? &lectern_.projection()->presentation() : nullptr;
    if (presentation)
        presentation->showAllCurves();
    LessonSession* lesson = presentation     ? &presentation->session()
                            : tab_ == Course ? course_.get()
                                             : nullptr;
    const auto start = [playback = lesson ? &lesson->playback() : &currentScreen()->playback()] {
        playback->setSpeed(1);
        playback->restart();
        playback->play();
    };
    EquationSession* equations = lesson ? &lesson->equations() : tab_ == Lab ? &lab_->equations() : nullptr;
    if (equations && equations->job().isBusy())
        connect(&equations->job(), &BackgroundJob::idle, equations, start, Qt::SingleShotConnection);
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
    connect(bar_, &TopBar::languageChosen, this, [this](Language language) {
        preferences_.setLanguage(language);
        setLanguage(language);
        restyle();
    });
    connect(bar_, &TopBar::themeChosen, this, [this](const Theme& theme) {
        preferences_.setTheme(theme);
        theme_ = theme;
        restyle();
    });
    connect(bar_, &TopBar::textSizeStepped, this, [this](int direction) {
        preferences_.setTextSize(direction == 0 ? 1 : preferences_.textSize() + 0.1 * direction);
        restyle();
    });
    fillFileMenu(bar_->fileMenu(), this, preferences_, fileActions());
    talk_.fillMenu(bar_->presentMenu());
    lectern_.fillMenu(bar_->presentMenu());
    bar_->adoptShortcuts();
    if (tab_)
        showTab(*tab_);
    if (tab_ == Course && showedGuide)
        courseScreen()->showGuide();
}

void MainWindow::showTab(Tab tab)
{
    if (tab_ != tab && currentScreen())
        currentScreen()->playback().pause();
    screenOf(tab);
    tab_ = tab;
    bar_->setTab(tab);
    stack_->setCurrentWidget(screens_[tab]);
    screens_[tab]->setFocus();
    showTitle();
}

Screen& MainWindow::screenOf(Tab tab)
{
    if (!screens_[tab]) {
        screens_[tab] = makeScreen(tab);
        screens_[tab]->setAccessibleName(tabNames()[tab]);
        stack_->addWidget(screens_[tab]);
        connect(screens_[tab], &Screen::exportRequested, this, &MainWindow::exportFigure);
    }
    return *screens_[tab];
}

Screen* MainWindow::makeScreen(Tab tab)
{
    if (tab == TalkTab)
        return talk_.makeScreen(kit_);
    if (tab == Lab) {
        if (!lab_) {
            lab_ = std::make_unique<LabSession>();
            follow(*lab_);
        }
        return new LabScreen(kit_, *lab_, record_);
    }
    if (tab == SceneTab) {
        if (!scene_) {
            scene_ = std::make_unique<SceneSession>();
            scene_->openShipped("mixed");
            follow(*scene_);
        }
        return new SceneScreen(kit_, *scene_);
    }
    if (!course_)
        std::ignore = openInCourse({});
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

void MainWindow::restyle()
{
    kit_.theme = magnified(theme_, preferences_.textSize());
    QTimer::singleShot(0, this,
                       &MainWindow::rebuild); // Later, because the button that asked is about to be deleted.
}

FileActions MainWindow::fileActions()
{
    return {.open = [this](const QString& path) { return openFile(path); },
            .openLog = [this](const QString& path) { return openLog(path); },
            .save = [this](const QString& path) { return saveExperiment(path); },
            .savedAs = [this] { return documentOf(tab_) ? documentOf(tab_)->path() : QString(); },
            .kind = [this] { return kindOfWork(); },
            .newLesson = [this](const QString& folder) { return newLesson(folder); },
            .handout =
                [this] {
                    showTab(Course);
                    askForHandout(kit_, course_->entry(), this);
                }};
}

Result<Lectern::Programme> MainWindow::shownAsTalk()
{
    if (tab_ == TalkTab)
        return talk_.programme();
    if (tab_ == Course) {
        const auto returnTo = [this, entry = course_->entry(), lesson = course_->lesson()](int step) {
            showTab(Course);
            if (course_->entry().folder != entry.folder || course_->stepIndex() != step)
                course_->show(entry, lesson, step);
        };
        return Lectern::Programme{talkOf(course_->entry(), course_->lesson()), course_->stepIndex(),
                                  returnTo};
    }
    return currentScreen()
        ->experiment()
        .and_then(
            [this](const Experiment& shown) { return talkOf(shown, currentScreen()->playback().speed()); })
        .map([](const Talk& talk) { return Lectern::Programme{talk}; });
}

WorkKind MainWindow::kindOfWork() const
{
    return tab_ == TalkTab ? WorkKind::Slides : tab_ == SceneTab ? WorkKind::Scene : WorkKind::Equations;
}

Result<void> MainWindow::saveExperiment(const QString& path)
{
    const auto write = [&](const std::string& text) {
        return writeFile(path, QByteArray::fromStdString(text));
    };
    const Result<void> saved =
        documentOf(tab_) ? documentOf(tab_)->save(path)
                         : currentScreen()
                               ->experiment()
                               .and_then([](const Experiment& shown) { return writeExperiment(shown); })
                               .and_then(write);
    return saved.map([&] { preferences_.addRecentFile(path); });
}

void MainWindow::exportFigure(int chart)
{
    currentScreen()->playback().pause();
    if (tab_ == TalkTab) {
        talk_.handOut(kit_);
    } else if (const Result<Experiment> open = currentScreen()->experiment(); !open) {
        showProblem(this, open.error());
    } else if (const std::optional<Figure> figure = currentScreen()->figure()) {
        auto* dialog = new ExportDialog(kit_, experimentFor(*figure, chart), this);
        connect(dialog, &ExportDialog::exported, currentScreen(), &Screen::keepFigure);
        dialog->open();
    }
}

Result<void> MainWindow::newLesson(const QString& folder)
{
    return currentScreen()
        ->experiment()
        .and_then([&](const Experiment& shown) { return createLesson(folder, shown, currentTranslator()); })
        .and_then([&] { return openLesson(folder.toStdString()); });
}

void MainWindow::watch(const std::string& fault, const std::string& check)
{
    std::ignore = openExperiment(fault.empty() ? sceneExperiment("stack").value() : showcaseOf(fault));
    const std::vector<Check>& checks = scene_->checklist().checks();
    if (const auto found = std::ranges::find(checks, check, &Check::id); found != checks.end())
        scene_->watchCheck(found - checks.begin());
}

void MainWindow::showTitle()
{
    QString what = tabNames()[tab_.value_or(SceneTab)];
    const AnyDocument* document = documentOf(tab_);
    if (document && !document->path().isEmpty())
        what = QFileInfo(document->path()).fileName();
    setWindowTitle(what + (document && document->hasUnsavedChanges() ? " •" : "") + " – dtlab");
}

AnyDocument* MainWindow::documentOf(std::optional<Tab> tab)
{
    if (tab == TalkTab)
        return &talk_.session();
    if (tab == Lab)
        return lab_.get();
    return tab == SceneTab ? scene_.get() : nullptr;
}

void MainWindow::follow(const AnyDocument& document)
{
    connect(&document, &AnyDocument::changed, this, [this] {
        showTitle();
        rescue_.keepSoon();
    });
}

std::vector<Work> MainWindow::workAtRisk()
{
    std::vector<Work> all;
    for (const Tab tab : {Lab, SceneTab, TalkTab})
        if (const AnyDocument* document = documentOf(tab))
            std::ranges::move(document->workAtRisk(), std::back_inserter(all));
    return all;
}

void MainWindow::offerLostWork()
{
    rescue_.offerBack(this, [this](const Rescue::Content& content, const QString& path) {
        const auto openTalk = [this](const TalkFile& talk) {
            talk_.session().openTalk(talk);
            showTab(TalkTab);
            return Result<void>();
        };
        return std::visit(
                   Overloaded{openTalk,
                              [&](const Experiment& experiment) { return openExperiment(experiment, path); }},
                   content)
            .map([this] { documentOf(tab_)->markUnsaved(); });
    });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    for (const Tab tab : {Lab, SceneTab, TalkTab}) {
        AnyDocument* document = documentOf(tab);
        if (document)
            document->returnToUnsaved();
        if (document && document->hasUnsavedChanges()) {
            event->ignore();
            showTab(tab);
            askBeforeClosing(this, *document, kindOfWork(), fileActions().save);
            return;
        }
    }
}

} // namespace dtlab
