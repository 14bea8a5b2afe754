#include "ui/screens/course_screen.h"

#include "core/language/characters.h"
#include "ui/lesson/step_dot.h"
#include "ui/lesson/step_text.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

#include <QMenu>
#include <QScrollBar>

namespace dtlab {

CourseScreen::CourseScreen(const Kit& kit, LessonSession& session)
    : kit_(kit),
      session_(session),
      stage_(new EquationStage(kit, session.stage(), false)),
      scroller_(makeSidePanel(new QWidget)),
      outline_(makeButton({})),
      back_(makeButton(say("Back"))),
      next_(makeButton(say("Next"), "primary")),
      dots_(makeRow({}, 0))
{
    setPanes(makePanel(), stage_, 35, 65);
    connect(&session, &LessonSession::stepChanged, this, &CourseScreen::showStep);
    connect(&stage_->charts(), &ChartGrid::exportRequested, this, &Screen::exportRequested);
    showStep();
}

std::optional<Figure> CourseScreen::figure() const
{
    const std::shared_ptr<const Study> study = session_.stage().study();
    return study ? std::optional(figureOf(*study, stage_->charts().shownCharts())) : std::nullopt;
}

QWidget* CourseScreen::makePanel()
{
    const Theme& theme = kit_.theme;
    outline_->setIcon(iconOf(Icon::Outline, theme.quiet));
    outline_->setAccessibleName(say("Lessons"));
    outline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    outline_->setStyleSheet(
        "QPushButton { text-align: left; padding: 6px; } QPushButton:!hover:!focus { background: transparent; border-color: transparent; }");
    back_->setShortcut(Qt::Key_PageUp);
    next_->setShortcut(Qt::Key_PageDown);
    back_->setToolTip("PageUp");
    next_->setToolTip("PageDown");
    QPushButton* lab = makeButton(say("Open in the Lab"));
    lab->setIcon(iconOf(Icon::Flask, theme.ink));
    scroller_->setAccessibleName(say("Lesson text"));

    connect(outline_, &QPushButton::clicked, this, &CourseScreen::showOutline);
    connect(back_, &QPushButton::clicked, this, [this] { session_.move(-1); });
    connect(next_, &QPushButton::clicked, this, [this] { session_.move(1); });
    connect(lab, &QPushButton::clicked, this, [this] { emit labRequested(session_.experiment()); });

    QHBoxLayout* header = makeRow({outline_});
    header->setStretch(0, 1);
    header->addLayout(dots_);
    header->setContentsMargins(14, 8, 16, 0);
    auto* footer = new QWidget;
    footer->setObjectName("footer");
    footer->setLayout(makeRow({back_, nullptr, lab, next_}, 8));
    footer->layout()->setContentsMargins(20, 9, 20, 9);

    auto* panel = new QWidget;
    panel->setObjectName("side");
    panel->setMinimumWidth(theme.px(400));
    QVBoxLayout* column = makeColumn(panel, {}, 0);
    column->addLayout(header);
    column->addWidget(scroller_, 1);
    column->addWidget(footer);
    return panel;
}

void CourseScreen::showStep()
{
    outline_->setText(QString(" %1  %2")
                          .arg(session_.lessonIndex() + 1)
                          .arg(worded(session_.entries()[session_.lessonIndex()].title)));
    clearLayout(dots_);
    for (int step = 0; step < std::ssize(session_.lesson().steps); ++step)
        dots_->addWidget(new StepDot(kit_.theme, session_, step));
    back_->setEnabled(session_.canMove(-1));
    next_->setEnabled(session_.canMove(1));
    const bool isLast = session_.stepIndex() + 1 == std::ssize(session_.lesson().steps);
    next_->setText(isLast && session_.canMove(1) ? say("Next lesson") : say("Next"));

    auto* text = new StepText(kit_, session_);
    scroller_->setWidget(text);
    connect(text, &StepText::revealed, text, [this, text](QWidget* first, QWidget* last) {
        // Once the layout has made room for it.
        QTimer::singleShot(30, text, [this, first, last] {
            const int wanted = last->geometry().bottom() + 14 - scroller_->viewport()->height();
            scroller_->verticalScrollBar()->setValue(std::min(wanted, first->y() - 8));
        });
    });
    showControls();
}

void CourseScreen::showControls()
{
    clearLayout(&stage_->controls());
    const Result<Plan> plan = makePlan(session_.experiment());
    for (const Control& control : plan ? session_.step().controls : std::vector<Control>()) {
        const bool isStep = control.name == "dt";
        const QString name = isStep ? say("Step Δt")
                                    : worded(plan->about(control.name).name) + ' ' +
                                          QString::fromStdString(prettyName(control.name));
        auto* slider = new ValueSlider(kit_.theme, name.trimmed(), control.range,
                                       isStep ? ValueSlider::Scale::Log : ValueSlider::Scale::Linear,
                                       ValueSlider::Ends::Hold);
        slider->setValue(controlValue(*plan, control.name));
        slider->setContentsMargins(6, 0, 0, 0);
        if (session_.step().controls.size() > 1)
            slider->setNameWidth(kit_.theme.px(140));
        stage_->controls().addWidget(slider);

        // A prediction is about the experiment as it was set.
        const auto unlock = [this, slider] {
            slider->setEnabled(!session_.awaitsAnswer() && !session_.measuredAtStart().empty());
        };
        connect(&session_, &LessonSession::progressed, slider, unlock);
        connect(slider, &ValueSlider::changed, this,
                [this, id = control.name](double value) { session_.setControl(id, value); });
        unlock();
    }
}

void CourseScreen::showOutline()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    for (int i = 0; i < std::ssize(session_.entries()); ++i) {
        const CourseEntry& entry = session_.entries()[i];
        QAction* action = menu->addAction(QString("%1  %2").arg(i + 1).arg(worded(entry.title)), this,
                                          [this, id = entry.id] {
                                              if (const Result<void> opened = session_.open(id); !opened)
                                                  showProblem(this, opened.error());
                                          });
        action->setToolTip(worded(entry.summary));
        action->setFont(kit_.theme.font(14, i == session_.lessonIndex() ? QFont::Bold : QFont::Normal));
    }
    menu->addSeparator();
    menu->addAction(say("Start this lesson over"), &session_, &LessonSession::startOver);
    menu->popup(outline_->mapToGlobal(outline_->rect().bottomLeft()));
}

} // namespace dtlab
