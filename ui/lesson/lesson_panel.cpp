#include "ui/lesson/lesson_panel.h"

#include "ui/lesson/step_dot.h"
#include "ui/lesson/step_text.h"
#include "ui/text/formula_check.h"
#include "ui/text/language.h"
#include "ui/text/markdown.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QEvent>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

namespace dtlab {

LessonPanel::LessonPanel(Kit kit, LessonSession& session, const LessonWatcher& watcher)
    : kit_(std::move(kit)),
      session_(session),
      watcher_(watcher),
      scroller_(makeSidePanel(new QWidget)),
      problems_(makeParagraph({}, kit_.theme.font(13), "problem")),
      contents_(makeButton({})),
      back_(makeButton(say("Back"))),
      next_(makeButton(say("Next"), "primary")),
      openElsewhere_(makeButton({})),
      dots_(makeRow({}, 0))
{
    setObjectName("side");
    setAttribute(Qt::WA_StyledBackground);
    setMinimumWidth(std::min(kit_.theme.px(380), 440));
    contents_->setIcon(iconOf(Icon::Outline, kit_.theme.quiet));
    contents_->setAccessibleName(say("Contents"));
    contents_->installEventFilter(this);

    contents_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    contents_->setStyleSheet(
        "QPushButton { text-align: left; padding: 6px; } QPushButton:!hover:!focus { background: transparent; border-color: transparent; }");
    scroller_->setAccessibleName(say("Lesson text"));
    problems_->setContentsMargins(22, 4, 20, 4);
    problems_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    QHBoxLayout* header = makeRow({contents_});
    header->setStretch(0, 1);
    header->addLayout(dots_);
    header->setContentsMargins(14, 8, 16, 0);
    QVBoxLayout* column = makeColumn(this, {}, 0);
    column->addLayout(header);
    column->addWidget(problems_);
    column->addWidget(scroller_, 1);
    column->addWidget(makeFooter());

    connect(contents_, &QPushButton::clicked, this, &LessonPanel::contentsRequested);
    connect(&session, &LessonSession::stepChanged, this, &LessonPanel::showStep);
    connect(&session, &LessonSession::progressed, this, &LessonPanel::showProblems);
    // Elsewhere the experiment runs at once, with all its settings in view.
    for (const auto signal : {&LessonSession::stepChanged, &LessonSession::progressed})
        connect(&session, signal, this, [this] { openElsewhere_->setEnabled(!session_.awaitsAnswer()); });
    connect(kit_.typesetter, &Typesetter::ready, this, &LessonPanel::showProblems);
    connect(&watcher, &LessonWatcher::mistakesChanged, this, &LessonPanel::showProblems);
    openElsewhere_->setEnabled(!session_.awaitsAnswer());
    showStep();
}

QWidget* LessonPanel::makeFooter()
{
    back_->setToolTip("PageUp");
    next_->setToolTip("PageDown");
    back_->setShortcut(Qt::Key_PageUp);
    connect(back_, &QPushButton::clicked, this, [this] { session_.move(-1); });
    connect(next_, &QPushButton::clicked, this, [this] { session_.move(1); });
    connect(openElsewhere_, &QPushButton::clicked, this, &LessonPanel::experimentRequested);

    auto* footer = new QWidget;
    footer->setObjectName("footer");
    footer->setLayout(makeRow({back_, nullptr, openElsewhere_, next_}, 8));
    footer->layout()->setContentsMargins(20, 9, 20, 9);
    return footer;
}

/// As much of it as the dots leave room for.
void LessonPanel::showTitle()
{
    const std::optional<int> index = session_.lessonIndex();
    const QString title = QString::fromStdString(session_.lesson().in(currentLanguage()).title);
    const QString whole = index ? QString(" %1  %2").arg(*index + 1).arg(title) : ' ' + title;
    const int room = contents_->width() - contents_->iconSize().width() - 16;
    contents_->setText(contents_->fontMetrics().elidedText(whole, Qt::ElideRight, room).replace('&', "&&"));
    contents_->setShortcut(QKeySequence("Ctrl+L")); // A new text takes it away.
}

bool LessonPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize && !session_.lesson().steps.empty())
        showTitle();
    return QWidget::eventFilter(watched, event);
}

void LessonPanel::showStep()
{
    const std::optional<int> index = session_.lessonIndex();
    showTitle();
    contents_->setToolTip("<nobr>" +
                          (say("Contents") + " (" + controlKey() + "L)" +
                           (index ? "" : " · " + QFileInfo(session_.entry().folder).absoluteFilePath()))
                              .toHtmlEscaped());
    clearLayout(dots_);
    constexpr int mostDots = 12;
    const auto steps = static_cast<int>(session_.lesson().steps.size());
    for (int step = std::max(0, std::min(session_.stepIndex() - mostDots / 2, steps - mostDots));
         step < steps && dots_->count() < mostDots; ++step)
        dots_->addWidget(new StepDot(kit_.theme, session_, step));

    const bool isScene = session_.experiment().isScene();
    back_->setEnabled(session_.canMove(-1));
    next_->setEnabled(session_.canMove(1));
    next_->setText(session_.stepIndex() + 1 == steps && session_.canMove(1) ? say("Next lesson")
                                                                            : say("Next"));
    openElsewhere_->setText(isScene ? say("Open in Scene") : say("Open in the Lab"));
    openElsewhere_->setAccessibleName(openElsewhere_->text());
    openElsewhere_->setIcon(iconOf(isScene ? Icon::Box : Icon::Flask, kit_.theme.ink));
    // A new text takes a button's shortcut away.
    next_->setShortcut(Qt::Key_PageDown);

    // So that a line of a derivation, or the next step, appears whole.
    kit_.typesetter->stopPreparing();
    MarkdownDocument ahead(kit_, 15);
    for (int step = session_.stepIndex(); step < std::min(steps, session_.stepIndex() + 2); ++step)
        for (const Block& block : session_.page(step).blocks)
            ahead.prepare(block.text);

    releaseFocus(scroller_->widget());
    auto* text = new StepText(kit_, session_);
    scroller_->setWidget(text);
    connect(text, &StepText::revealed, text, [this, text](QWidget* first, QWidget* last) {
        // Once the layout has made room for it.
        QTimer::singleShot(30, text, [this, first, last] {
            const int wanted = last->geometry().bottom() + 14 - scroller_->viewport()->height();
            scroller_->verticalScrollBar()->setValue(std::min(wanted, first->y() - 8));
        });
    });
    connect(text, &StepText::extended, text, [this, text](QWidget* card) {
        QTimer::singleShot(30, text, [this, card] {
            constexpr int glimpse = 40; // Of what follows, so that it is seen to be there.
            QScrollBar* bar = scroller_->verticalScrollBar();
            bar->setValue(std::max(bar->value(),
                                   card->geometry().bottom() + glimpse - scroller_->viewport()->height()));
        });
    });
    showProblems();
}

void LessonPanel::showProblems()
{
    constexpr qsizetype mostShown = 3;
    QStringList lines;
    if (const Message notice = session_.recordFile().notice(); !notice.empty())
        lines.append(worded(notice));
    std::vector<Message> mistakes = watcher_.mistakes();
    if (mistakes.empty() && !session_.problem().empty())
        mistakes = {session_.problem()};
    if (!session_.entry().isShipped())
        std::ranges::move(formulaMistakesIn(session_.page(session_.stepIndex()), kit_),
                          std::back_inserter(mistakes));
    for (const Message& mistake : mistakes) {
        Place place = mistake.place();
        place.source = QFileInfo(QString::fromStdString(place.source)).fileName().toStdString();
        lines.append(reported(mistake.at(place)).section('\n', 0, 0));
    }
    problems_->setText(lines.mid(0, mostShown).join('\n') + (lines.size() > mostShown ? " …" : ""));
    problems_->setAccessibleName(problems_->text());
    problems_->setVisible(!lines.isEmpty());
}

} // namespace dtlab
