#include "ui/scene/engine_console.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QScrollBar>

namespace dtlab {

EngineConsole::EngineConsole(const Theme& theme, SceneSession& session)
    : session_(session),
      trouble_(makeParagraph({}, theme.font(13, QFont::Medium), "problem")),
      notes_(new QPlainTextEdit)
{
    trouble_->setObjectName("trouble");
    trouble_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    notes_->setObjectName("printed");
    notes_->setAccessibleName(say("What the engine prints"));
    notes_->setReadOnly(true);
    notes_->setFont(theme.codeFont(12));
    notes_->setFixedHeight(theme.px(84));
    QVBoxLayout* column = makeColumn(this, {}, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{trouble_, notes_}) {
        column->addWidget(part);
        part->hide();
    }
    // An engine prints when it likes, on a thread that sends no signals.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this, timer] {
        refresh();
        // Our own engine prints nothing, and a paused window should use no CPU.
        if (!session_.player().run().outside())
            timer->stop();
    });
    connect(&session.player(), &ScenePlayer::started, timer, qOverload<>(&QTimer::start));
    timer->start(150);
}

void EngineConsole::refresh()
{
    const OutsideRun* run = session_.player().run().outside();
    // A scene that the engine turns down is no mistake, and the view says so.
    const Message trouble =
        run && !run->trouble().empty() && !run->refusal() ? run->trouble() : session_.checklist().breakdown();
    const int line = trouble.place().line;
    const QString words = wordedAtLine(line, trouble);
    if (words != trouble_->text()) {
        trouble_->setText(words);
        trouble_->setAccessibleName(words);
        trouble_->setVisible(!words.isEmpty());
        emit troubleChanged(line);
    }

    const std::string notes = run ? run->notes() : "";
    if (std::exchange(shownNotes_, notes) == notes)
        return;
    QScrollBar* bar = notes_->verticalScrollBar();
    const int reading = bar->value();
    const bool follows = reading == bar->maximum(); // Unless the user has scrolled back.
    notes_->setPlainText(QString::fromStdString(notes).trimmed());
    notes_->setVisible(!notes.empty());
    bar->setValue(follows ? bar->maximum() : reading);
}

} // namespace dtlab
