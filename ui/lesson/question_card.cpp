#include "ui/lesson/question_card.h"

#include "core/base/text.h"
#include "core/language/characters.h"
#include "lessons/model/question.h"
#include "ui/lesson/option_row.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>
#include <variant>

namespace dtlab {
namespace {

/// As it follows a number.
QString unitAfterNumber(const std::string& unit)
{
    const QString sign = QString::fromStdString(unit);
    return sign.isEmpty() || QStringList{"°", "%", "×"}.contains(sign) ? sign : "\u00A0" + sign;
}

class QuestionCard : public StepCard {
public:
    QuestionCard(Kit kit, LessonSession& session);

private:
    // For each kind of question, the way to answer it and the verdict.
    void add(const MultipleChoice& question);
    void add(const Estimate& estimate);
    void add(const Calculation& calculation);
    void add(const ChartQuestion& question);

    void addChoice(const Block& choice);
    /// `asking` shows until the answer is in, and then a line of these words with a tick or a cross.
    void addOutcome(QWidget* asking, const std::function<QString()>& words);
    void addNumberOutcome(QWidget* asking, const NumberQuestion& question, const QString& wording,
                          int digits);
    void addPractice();
    void answer(const std::string& given);
};

QuestionCard::QuestionCard(Kit kit, LessonSession& session)
    : StepCard(std::move(kit), session, Block::Kind::Question)
{
    auto* asked = new ProseView(this->kit(), 15, page().blocksOf(Block::Kind::Question).front().text);
    column().addWidget(asked);
    follow([&session, asked] { asked->setValues(session.measuredAtStart()); });
    if (const std::optional<Question>& question = session.step().question)
        std::visit([this](const auto& kind) { this->add(kind); }, question->kind);

    addPractice();

    QLabel* note =
        makeParagraph(say("This was with the controls as they began."), this->kit().theme.font(12), "quiet");
    column().addWidget(note);
    follow([&session, note] { note->setVisible(!session.controlsAreAtStart()); });
}

void QuestionCard::answer(const std::string& given)
{
    releaseFocus(this);
    session().predict(given);
}

void QuestionCard::add(const MultipleChoice& /*question*/)
{
    for (const Block& choice : session().choices())
        addChoice(choice);
}

void QuestionCard::addChoice(const Block& choice)
{
    const auto [wording, explanation] = partsOfChoice(choice);
    auto* option = new OptionRow(kit(), wording);
    auto* why = new ProseView(kit(), 14, explanation);
    option->setObjectName(QString::fromStdString(choice.argument));
    column().addWidget(option);
    column().addWidget(why);
    connect(option, &OptionRow::clicked, this, [this, id = choice.argument] { answer(id); });

    // Only their choice and the right one stay.
    follow([this, option, why, id = choice.argument] {
        const bool open = session().awaitsAnswer();
        const bool right = id == session().rightChoice();
        const bool chosen = !open && id == session().chosen();
        const bool judged = !open && !session().rightChoice().empty() && (right || chosen);
        option->setChoosable(open);
        option->setMark(!judged ? OptionRow::Mark::Open
                        : right ? OptionRow::Mark::Right
                                : OptionRow::Mark::Wrong);
        option->setVisible(open || chosen || right);
        option->setValues(session().measuredAtStart());
        why->setValues(session().measuredAtStart());
        why->setVisible(chosen);
    });
}

void QuestionCard::add(const Estimate& estimate)
{
    auto* slider = new ValueSlider(kit().theme, say("Your guess"), estimate.range,
                                   estimate.log ? ValueSlider::Scale::Log : ValueSlider::Scale::Linear,
                                   ValueSlider::Ends::Hold);
    slider->hideName();
    slider->setValue(estimate.range.min);
    QPushButton* commit = makeButton(say("That is my guess"), "primary");
    commit->setEnabled(false);
    auto* asking = new QWidget;
    QVBoxLayout* rows = makeColumn(asking, {}, 6);
    rows->addLayout(
        makeRow({slider, makeLabel(QString::fromStdString(estimate.unit), kit().theme.font(14))}));
    rows->addWidget(commit, 0, Qt::AlignLeft);

    connect(slider, &ValueSlider::changed, commit, [commit] { commit->setEnabled(true); });
    connect(commit, &QPushButton::clicked, this, [this, slider] { answer(exactText(slider->value())); });
    addNumberOutcome(asking, estimate, say("You guessed %1. It is %2."), 3);
}

void QuestionCard::add(const Calculation& calculation)
{
    auto* typed = new QLineEdit;
    typed->setAccessibleName(say("Your answer"));
    typed->setFont(kit().theme.font(15));
    typed->setPlaceholderText(say("A number, or a sum such as 2 * 9.8 / 60"));
    QLabel* reading = makeParagraph({}, kit().theme.font(13), "quiet");
    QPushButton* commit = makeButton(say("That is my answer"), "primary");
    auto* asking = new QWidget;
    QVBoxLayout* rows = makeColumn(asking, {}, 6);
    rows->addLayout(
        makeRow({typed, makeLabel(QString::fromStdString(calculation.unit), kit().theme.font(14))}));
    rows->addWidget(reading);
    rows->addWidget(commit, 0, Qt::AlignLeft);

    // There is only one try, so what has been typed is shown as it is read.
    const auto value = [typed] { return evaluate(typed->text().toStdString()); };
    const auto showReading = [=, unit = unitAfterNumber(calculation.unit), within = calculation.within] {
        const Result<double> number = value();
        commit->setEnabled(number && std::isfinite(*number));
        reading->setText(typed->text().trimmed().isEmpty()
                             ? (within > 0
                                    ? say("It must be right to within %1%.").arg(readable(100 * within))
                                    : QString())
                         : number ? "= " + readable(*number, 5) + unit
                                  : worded(number.error()));
    };
    connect(typed, &QLineEdit::textChanged, this, showReading);
    connect(typed, &QLineEdit::returnPressed, commit, &QPushButton::click);
    connect(commit, &QPushButton::clicked, this, [this, value] { answer(exactText(value().value_or(0))); });
    showReading();
    addNumberOutcome(asking, calculation, say("You found %1. It is %2."), 4);
}

void QuestionCard::add(const ChartQuestion& /*question*/)
{
    const bool isSketch =
        std::holds_alternative<CurveSketch>(session().step().question.value_or(Question{}).kind);
    QPushButton* commit = makeButton(say("That is my answer"), "primary");
    QPushButton* clear = makeButton(say("Clear"));
    auto* asking = new QWidget;
    QVBoxLayout* rows = makeColumn(asking, {}, 6);
    rows->addWidget(makeParagraph(
        isSketch ? say("Drag across the chart, from left to right. Draw over a part again to change it.")
                 : say("Click on the chart, and drag to adjust."),
        kit().theme.font(13), "quiet"));
    rows->addLayout(makeRow({commit, clear, nullptr}));
    connect(commit, &QPushButton::clicked, this,
            [this] { answer(ChartQuestion::answerFrom(session().pen().points())); });
    connect(clear, &QPushButton::clicked, &session(), &LessonSession::clearDrawing);
    follow([this, commit] { commit->setEnabled(session().pen().isComplete()); });
    addOutcome(asking, [this] {
        const std::optional<bool> isRight = session().isAnswerRight();
        return !isRight   ? say("The chart shows the answer.")
               : *isRight ? say("Right: that is close to the truth.")
                          : say("Not quite. Compare yours with the truth, on the chart.");
    });
}

void QuestionCard::addOutcome(QWidget* asking, const std::function<QString()>& words)
{
    auto* outcome = new OptionRow(kit(), {});
    outcome->setObjectName("outcome");
    column().addWidget(asking);
    column().addWidget(outcome);
    follow([this, asking, outcome, words] {
        asking->setVisible(session().awaitsAnswer());
        outcome->setVisible(!session().awaitsAnswer());
        if (session().awaitsAnswer())
            return;
        outcome->setText("**" + words().toStdString() + "**");
        outcome->setMark(session().measured().empty()               ? OptionRow::Mark::Open
                         : session().isAnswerRight().value_or(true) ? OptionRow::Mark::Right
                                                                    : OptionRow::Mark::Wrong);
    });
}

void QuestionCard::addPractice()
{
    if (std::ranges::count(session().step().setup.controls, Control::Kind::Given, &Control::kind) == 0)
        return;
    QPushButton* again = makeButton(say("Practise with other numbers"));
    again->setToolTip(say("Your first answer is the one that is kept."));
    column().addWidget(again, 0, Qt::AlignLeft);
    // It rebuilds the page, and this button with it.
    connect(again, &QPushButton::clicked, &session(), &LessonSession::practise, Qt::QueuedConnection);
    follow([this, again] { again->setVisible(!session().awaitsAnswer()); });
}

void QuestionCard::addNumberOutcome(QWidget* asking, const NumberQuestion& question, const QString& wording,
                                    int digits)
{
    addOutcome(asking, [this, wording, digits, unit = unitAfterNumber(question.unit),
                        of = nameKey(question.of)] {
        const Values values = session().measuredAtStart();
        const auto shown = [&](const std::string& name) {
            return values.contains(name) ? readable(values.at(name), digits) + unit : QString("…");
        };
        return values.contains(NumberQuestion::guess) ? wording.arg(shown(NumberQuestion::guess), shown(of))
                                                      : say("It is %1.").arg(shown(of));
    });
    for (const Block& choice : page().blocksOf(Block::Kind::Choice)) {
        auto* verdict = new ProseView(kit(), 14, choice.text);
        column().addWidget(verdict);
        follow([this, verdict, id = choice.argument] {
            verdict->setValues(session().measuredAtStart());
            verdict->setVisible(!session().awaitsAnswer() && id == session().chosen());
        });
    }
}

} // namespace

QWidget* makeQuestionCard(Kit kit, LessonSession& session)
{
    return new QuestionCard(std::move(kit), session);
}

} // namespace dtlab
