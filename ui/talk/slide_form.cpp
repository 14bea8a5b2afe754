#include "ui/talk/slide_form.h"

#include "core/files/field.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QMenu>
#include <QPlainTextEdit>

namespace dtlab {

SlideForm::SlideForm(Theme theme, TalkSession& session)
    : theme_(std::move(theme)),
      session_(session),
      column_(makeColumn(this, {12, 4, 12, 10}, 4)),
      picture_(makeButton({})),
      live_(makeButton({}))
{
    addField(say("Title"), "title", 1);
    column_->setStretchFactor(
        addField(say("Text"), "text", 4, say("Markdown, with TeX between dollar signs")), 3);
    addInsertButtons();
    addPictureButton();
    addLiveButton();
    addField(say("Caption"), "caption", 1, say("Under the picture or the experiment"));
    column_->setStretchFactor(addField(say("Notes"), "notes", 2, say("For your display only")), 1);
    connect(&session, &TalkSession::chosenChanged, this, &SlideForm::showSlide);
    connect(&session, &TalkSession::replaced, this, &SlideForm::showSlide);
    showSlide();
}

void SlideForm::focusTitle()
{
    fields_.at("title")->setFocus();
    fields_.at("title")->selectAll();
}

/// One of several lines may grow.
QPlainTextEdit* SlideForm::addField(const QString& name, const std::string& key, int lines,
                                    const QString& placeholder)
{
    auto* field = new QPlainTextEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setFont(key == "text" ? theme_.codeFont(13) : theme_.font(14));
    field->setTabChangesFocus(true);
    field->setSizePolicy(QSizePolicy::Preferred, lines == 1 ? QSizePolicy::Fixed : QSizePolicy::Ignored);
    field->setUndoRedoEnabled(false); // The talk has one history.
    field->installEventFilter(this);
    field->setProperty("isOneLine", lines == 1);
    field->setMinimumHeight(lines * field->fontMetrics().lineSpacing() + 18);
    if (lines == 1) {
        field->setLineWrapMode(QPlainTextEdit::NoWrap);
        field->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        field->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        field->setMaximumHeight(field->minimumHeight());
    }
    connect(field, &QPlainTextEdit::textChanged, this,
            [this, field, key] { session_.setWords(key, field->toPlainText()); });
    column_->addWidget(makeHeading(theme_, name));
    column_->addWidget(field);
    return fields_[key] = field;
}

void SlideForm::addInsertButtons()
{
    auto* row = new FlowLayout(4);
    column_->addLayout(row);
    // What `typedOver` matches in the block is selected, to be typed over.
    const auto add = [&](const QString& name, const QString& block, const QString& typedOver) {
        QToolButton* button = makeToggle("+ " + name, "chip");
        button->setCheckable(false);
        button->setFont(theme_.font(12));
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, [text = fields_.at("text"), block, typedOver] {
            QTextCursor cursor = text->textCursor();
            cursor.movePosition(QTextCursor::EndOfBlock);
            const int start = cursor.position();
            cursor.insertText((cursor.atStart() ? "" : cursor.atBlockStart() ? "\n" : "\n\n") + block + '\n');
            text->setTextCursor(typedOver.isEmpty() ? cursor : text->document()->find(typedOver, start));
            text->setFocus();
        });
    };
    add(say("Pause"), "::: pause", {});
    add(say("Run"), "::: run", {});
    add(say("Formula"), "$$x'' = -x$$", "x'' = -x");
    add(say("Question"),
        QString("::: question\n%1\n\n::: choice\n%2\n\n::: choice right\n%3\n\n::: answer\n%4")
            .arg(say("What will happen?"), say("A wrong choice"), say("The right choice"), say("The reason")),
        say("What will happen?"));
}

void SlideForm::addPictureButton()
{
    auto* menu = new QMenu(picture_);
    menu->addAction(say("Choose a picture…"), this, [this] {
        askToOpen(this, say("Pictures") + " (*.png *.jpg *.jpeg *.svg *.gif *.bmp)",
                  [this](const QString& path) {
                      session_.setPicture(path);
                      return Result<void>();
                  });
    });
    menu->addAction(say("No picture"), this, [this] { session_.setPicture({}); });
    picture_->setMenu(menu);
    picture_->setAccessibleName(say("Picture"));
}

void SlideForm::addLiveButton()
{
    auto* menu = new QMenu(live_);
    for (const auto& [name, source] : {std::pair(say("Use the Course’s step"), Course),
                                       {say("Use the Lab’s experiment"), Lab},
                                       {say("Use the Scene"), Scene}})
        menu->addAction(name, this, [this, from = source] { emit livePartWanted(from); });
    menu->addSeparator();
    QAction* open = menu->addAction(say("Open it, to change it"), this, &SlideForm::openRequested);
    QMenu* speeds = menu->addMenu(say("Speed"));
    for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 50.0})
        speeds->addAction(QString::number(speed) + "×", this, [this, speed] { session_.setSpeed(speed); });
    QAction* split = menu->addAction(say("Make a slide of each step"), &session_, &TalkSession::split);
    menu->addAction(say("No experiment"), this, [this] { session_.setLivePart({}); });
    connect(menu, &QMenu::aboutToShow, this, [this, open, speeds, split] {
        const Talk slides = session_.slidesOf(session_.chosen()).value_or(Talk());
        open->setEnabled(!slides.empty() && slides.front().lesson);
        speeds->setEnabled(open->isEnabled() && slides.front().entry.folder.isEmpty());
        split->setVisible(slides.size() > 1);
    });
    live_->setMenu(menu);
    live_->setAccessibleName(say("Experiment"));

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(4);
    for (QPushButton* button : {picture_, live_}) {
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const int place = button == picture_ ? 0 : 1;
        grid->addWidget(makeHeading(theme_, button->accessibleName()), 0, place);
        grid->addWidget(button, 1, place);
        grid->setColumnStretch(place, 1);
    }
    column_->addLayout(grid);
}

void SlideForm::showSlide()
{
    for (const auto& [key, field] : fields_) {
        const QSignalBlocker quiet(field);
        if (const QString words = session_.words(key); words != field->toPlainText()) {
            field->setPlainText(words);
            if (field->hasFocus())
                field->moveCursor(QTextCursor::End);
        }
    }
    const Talk slides = session_.slidesOf(session_.chosen()).value_or(Talk(1));
    const Slide& slide = slides.front();
    fields_.at("title")->setPlaceholderText(QString::fromStdString(
        slide.lesson ? slide.lesson->page(slide.step, currentLanguage()).heading : ""));
    const QString picture = QFileInfo(session_.words("picture")).fileName();
    picture_->setText(
        picture.isEmpty()
            ? say("None")
            : fontMetrics().elidedText(picture, Qt::ElideMiddle, theme_.px(90)).replace('&', "&&"));
    live_->setText(!slide.lesson                                      ? say("None")
                   : !slide.entry.folder.isEmpty()                    ? say("A lesson")
                   : slide.lesson->steps.front().experiment.isScene() ? say("A scene")
                                                                      : say("Equations"));
}

bool SlideForm::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride)
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    const bool endsLine =
        watched->property("isOneLine").toBool() && key->matches(QKeySequence::InsertParagraphSeparator);
    return endsLine && focusNextChild();
}

} // namespace dtlab
