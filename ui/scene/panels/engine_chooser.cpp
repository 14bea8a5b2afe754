#include "ui/scene/panels/engine_chooser.h"

#include "lessons/engines/engines.h"
#include "lessons/engines/starters.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>

namespace dtlab {

EngineChooser::EngineChooser(const Theme& theme, Use use)
    : use_(std::move(use)),
      command_(new QLineEdit),
      disconnect_(makeIconButton(theme, Icon::Cross, say("Disconnect"))),
      remark_(makeParagraph({}, theme.font(13)))
{
    command_->setObjectName("command");
    command_->setAccessibleName(say("Your engine’s command"));
    command_->setPlaceholderText("python3 mine.py");
    command_->setFont(theme.codeFont(13));
    remark_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* choose = makeIconButton(theme, Icon::Open, say("Choose its file"));
    QPushButton* start = makeButton(say("Run"), "primary");
    auto* buttons = new FlowLayout(6);
    for (QPushButton* button : {start, makeStarterMenu()})
        buttons->addWidget(button);
    QVBoxLayout* column = makeColumn(this, {}, 6);
    column->addLayout(makeRow({command_, choose, disconnect_}, 2));
    column->addLayout(buttons);
    column->addWidget(remark_);
    setFocusProxy(command_);
    remark_->hide();
    disconnect_->hide();

    connect(command_, &QLineEdit::returnPressed, this, &EngineChooser::run);
    connect(start, &QPushButton::clicked, this, &EngineChooser::run);
    connect(choose, &QToolButton::clicked, this, &EngineChooser::browse);
    connect(disconnect_, &QToolButton::clicked, this, [this] { use_(std::nullopt); });
    settled_.setSingleShot(true);
    settled_.setInterval(700); // A compiler takes a while to write a program.
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settled_, qOverload<>(&QTimer::start));
    connect(&settled_, &QTimer::timeout, this, [this] {
        if (shown_ && command_->text().toStdString() == shown_->name) // Never a command that is half typed.
            run();
    });
}

void EngineChooser::showEngine(const std::optional<OutsideEngine>& engine)
{
    disconnect_->setVisible(engine.has_value());
    const std::vector<std::string> words = engine.value_or(OutsideEngine{}).words;
    if (std::exchange(shown_, engine) != engine && engine && !words.empty())
        command_->setText(QString::fromStdString(engine->name));
    if (!watcher_.files().isEmpty())
        watcher_.removePaths(watcher_.files());
    // The program, and any source that it is to run. Another file may be a log, which every run would change.
    static const QStringList sources{"py",  "js", "mjs", "cjs", "ts", "java", "jar", "dll", "go",
                                     "lua", "rb", "pl",  "php", "jl", "r",    "m",   "sh"};
    for (const std::string& word : words)
        if (const QFileInfo file(QString::fromStdString(word));
            file.isFile() && (&word == &words.front() || sources.contains(file.suffix().toLower())))
            watcher_.addPath(file.filePath());
}

void EngineChooser::run()
{
    const Result<OutsideEngine> engine = engineNamed(command_->text().toStdString());
    tell(engine ? QString() : reported(engine.error()));
    if (engine)
        use_(*engine);
}

void EngineChooser::browse()
{
    askToOpen(this, say("Programs and scripts") + " (*)", [this](const QString& path) {
        const QString suffix = QFileInfo(path).suffix().toLower();
        command_->setText(QString::fromStdString(withStarterPath(suffix == "py"    ? "python3 {}"
                                                                 : suffix == "mjs" ? "node {}"
                                                                                   : "{}",
                                                                 path)));
        run();
        return Result<void>();
    });
}

QPushButton* EngineChooser::makeStarterMenu()
{
    QPushButton* button = makeButton(say("Write a starter"));
    button->setMenu(new QMenu(button));
    for (const EngineStarter& starter : engineStarters()) {
        const auto write = [this, &starter](const QString& path) {
            return writeStarter(starter, path).map([&] {
                command_->setText(QString::fromStdString(withStarterPath(starter.command, path)));
                if (starter.compile.empty())
                    run();
                else
                    tell(say("First, in a terminal: %1")
                             .arg(QString::fromStdString(withStarterPath(starter.compile, path))));
            });
        };
        button->menu()->addAction(worded(starter.summary), this, [this, &starter, write] {
            askToSave(this, QString::fromStdString(starter.fileName), worded(starter.summary), write);
        });
    }
    return button;
}

void EngineChooser::tell(const QString& words)
{
    remark_->setText(words);
    remark_->setVisible(!words.isEmpty());
}

} // namespace dtlab
