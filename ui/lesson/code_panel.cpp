#include "ui/lesson/code_panel.h"

#include "core/outside/script_advice.h"
#include "lessons/files/user_files.h"
#include "lessons/model/declarations.h"
#include "ui/export/engine_page.h"
#include "ui/lesson/engine_checks.h"
#include "ui/lesson/script_edit.h"
#include "ui/scene/engine_console.h"
#include "ui/scene/panels/engine_chooser.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QMenu>
#include <QSplitter>

#include <algorithm>

namespace dtlab {
namespace {

/// This step's scene on the code as it is typed, and then the other scenes of the lesson that have code.
std::vector<SceneExperiment> scenesForPage(const LessonSession& session)
{
    std::vector<SceneExperiment> scenes;
    const auto add = [&](int step, const Result<Experiment>& experiment) {
        Result<SceneExperiment> scene =
            experiment.and_then([](const Experiment& any) { return any.on<SceneSubject>(); });
        if (!scene || std::ranges::count(scenes, scene->scene, &SceneExperiment::scene) > 0)
            return;
        scene->title = verbatim(session.page(step).heading);
        scenes.push_back(*scene);
    };
    Inputs inputs = session.inputs();
    inputs[codeInput] = session.code();
    add(session.stepIndex(), session.step().setup.at(inputs));
    for (int index = 0; const LessonStep& step : session.lesson().steps) {
        if (step.setup.code)
            add(index, step.experiment);
        ++index;
    }
    return scenes;
}

QPushButton* makeSaveMenu(LessonSession& session)
{
    QPushButton* button = makeButton(say("Save as"));
    button->setMenu(new QMenu(button));
    button->menu()->addAction(say("A web page that runs by itself…"), button, [button, &session] {
        askToSave(button, "engine.html", say("Web page"),
                  [&session](const QString& path) { return saveEnginePage(scenesForPage(session), path); });
    });
    button->menu()->addAction(say("A script, for dtlab check --engine…"), button, [button, &session] {
        askToSave(button, "engine.js", "JavaScript", [&session](const QString& path) {
            return writeFile(path, QByteArray::fromStdString(session.code()));
        });
    });
    return button;
}

int lineAt(std::string_view script, std::size_t place)
{
    return 1 + static_cast<int>(std::ranges::count(script.substr(0, place), '\n'));
}

/// To the first declaration that the solution changes, and within it to the last comment, which marks the
/// gap. Where the task is to find a mistake, that would give it away.
void showWhereToWrite(ScriptEdit& editor, const StepCode& code)
{
    const std::string script = editor.toPlainText().toStdString();
    const std::vector<Declaration> all = declarationsIn(script);
    std::vector<Declaration> wanted = declarationsIn(code.own.solution);
    std::ranges::stable_partition(wanted, [added = declarationsIn(code.own.adds)](const Declaration& each) {
        return std::ranges::count(added, each.name, &Declaration::name) > 0;
    });
    const auto found = wanted.empty() || code.isApart
                           ? all.end()
                           : std::ranges::find(all, wanted.front().name, &Declaration::name);
    if (found == all.end()) {
        editor.showLines(1, 1);
        return;
    }

    const std::size_t comment = script.rfind("//", found->end - 1);
    editor.showLines(lineAt(script, found->start),
                     std::max(found->line, comment == std::string::npos ? 0 : lineAt(script, comment)));
}

/// The engine grows to some hundreds of lines. This lists its functions, and names the one that the cursor is
/// in.
QComboBox* makeFunctionList(const Theme& theme, ScriptEdit& editor)
{
    QComboBox* list = makeCombo(say("Go to a function"));
    list->setFont(theme.codeFont(13));
    list->setPlaceholderText(list->accessibleName());
    list->setMaxVisibleItems(24);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto follow = [list, &editor] {
        const int line = editor.textCursor().blockNumber() + 1;
        const std::string script = editor.toPlainText().toStdString();
        std::vector<Declaration> all = declarationsIn(script);
        const auto lineOf = [&](const Declaration& each) { return lineAt(script, each.start); };
        const auto after = std::ranges::upper_bound(all, line, {}, lineOf);
        const std::string current = after == all.begin() ? "" : (after - 1)->name;
        std::ranges::sort(all, {}, &Declaration::name);
        list->clear();
        for (const Declaration& each : all)
            list->addItem(QString::fromStdString(each.name), QPoint(lineOf(each), each.line));
        list->setCurrentIndex(list->findText(QString::fromStdString(current)));
    };
    auto* pause = new QTimer(list);
    pause->setSingleShot(true);
    pause->setInterval(200);
    QObject::connect(pause, &QTimer::timeout, list, follow);
    QObject::connect(&editor, &QPlainTextEdit::cursorPositionChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(list, &QComboBox::activated, &editor, [list, &editor] {
        const QPoint lines = list->currentData().toPoint();
        editor.showLines(lines.x(), lines.y());
        editor.setFocus();
    });
    follow();
    return list;
}

QLabel* makeCodeRemark(const Theme& theme, LessonSession& session)
{
    QLabel* label = makeParagraph({}, theme.font(13), "quiet");
    label->setObjectName("remark");
    const auto show = [label, &session, onArrival = session.remarkOnCode()] {
        const bool isAtWork = session.step().task && !session.solvesTask();
        const Message advice = isAtWork ? adviceOnScript(session.code()) : Message();
        label->setText(worded(advice.empty() ? onArrival : advice));
        label->setHidden(label->text().isEmpty());
    };
    QObject::connect(&session, &LessonSession::progressed, label, show);
    QTimer::singleShot(0, label, show); // Once it has a parent, or it would be shown as a window.
    return label;
}

void addEditor(QVBoxLayout& column, const Theme& theme, LessonSession& session, const StepCode& code,
               const EngineConsole& console)
{
    auto* editor = new ScriptEdit(theme);
    editor->setPlainText(QString::fromStdString(session.code()));
    QToolButton* restart = makeIconButton(theme, Icon::Restart, say("Back to the code as this step began"));
    QHBoxLayout* tools = makeRow({makeFunctionList(theme, *editor), restart, makeSaveMenu(session)});
    tools->setStretch(0, 1);
    column.addLayout(tools);
    column.addWidget(editor, 1);
    column.addWidget(makeCodeRemark(theme, session));

    // The editor outlives its step until control returns to the event loop.
    const auto isHere = [&session, step = session.stepKey()] { return step == session.stepKey(); };
    QObject::connect(editor, &QPlainTextEdit::textChanged, editor, [editor, isHere, &session] {
        if (isHere())
            session.typeCode(editor->toPlainText().toStdString());
    });
    QObject::connect(&session, &LessonSession::codeOffered, editor,
                     [editor, code](const std::string& script) {
                         editor->replaceAll(QString::fromStdString(script));
                         showWhereToWrite(*editor, code);
                     });
    QObject::connect(restart, &QToolButton::clicked, &session,
                     [&session] { emit session.codeOffered(session.codeAtStart()); });
    QObject::connect(&console, &EngineConsole::troubleChanged, editor, &ScriptEdit::markError);
    QObject::connect(&session, &LessonSession::progressed, editor,
                     [editor, &session] { editor->setReadOnly(session.awaitsAnswer()); });
    editor->setReadOnly(session.awaitsAnswer());
    QTimer::singleShot(0, editor,
                       [editor, code] { showWhereToWrite(*editor, code); }); // Once it has its size.
}

void addChooser(QVBoxLayout& column, const Theme& theme, LessonSession& session)
{
    auto* chooser = new EngineChooser(
        theme, [&session](const std::optional<OutsideEngine>& engine) { session.connectEngine(engine); });
    const auto show = [chooser, &session] { chooser->showEngine(session.connectedEngine()); };
    QObject::connect(&session.scene(), &SceneSession::changed, chooser, show);
    column.addWidget(makeLabel(say("Your engine’s command"), theme.font(14, QFont::DemiBold)));
    column.addWidget(chooser);
    show();
}

} // namespace

QWidget* makeCodePanel(const Theme& theme, LessonSession& session)
{
    const StepCode code = session.step().setup.code.value_or(StepCode{.hasEditor = false});
    const auto checkCount = static_cast<int>(session.step().checks.size());
    if (!code.hasEditor && !code.connects && checkCount == 0)
        return nullptr;

    auto* top = new QWidget;
    QVBoxLayout* column = makeColumn(top, {10, 6, 8, 4}, 5);
    auto* console = new EngineConsole(theme, session.scene());
    if (code.hasEditor)
        addEditor(*column, theme, session, code, *console);
    else if (code.connects)
        addChooser(*column, theme, session);
    column->addWidget(console);

    auto* panel = new QSplitter(Qt::Vertical);
    panel->setChildrenCollapsible(false);
    panel->addWidget(top);
    if (checkCount == 0) {
        column->addStretch();
        return panel;
    }
    panel->addWidget(makeEngineChecks(theme, session));
    panel->setStretchFactor(code.hasEditor ? 0 : 1, 1);
    const int checksHeight = theme.px(checkCount <= 2 ? 96 : checkCount <= 4 ? 184 : 310);
    panel->setSizes(code.hasEditor ? QList{1, checksHeight} : QList{1, 1000});
    if (!code.hasEditor)
        top->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return panel;
}

} // namespace dtlab
