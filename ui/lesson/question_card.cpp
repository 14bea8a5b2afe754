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
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>
#include <variant>

namespace dtlab {
namespace {

class QuestionCard : public StepCard {
public:
    QuestionCard(Kit kit, LessonSession& session, Audience audience);

private:
    // For each kind of question, the way to answer it and the verdict.
    void add(const MultipleChoice& question);
    void add(const Estimate& estimate);

    void addChoice(const Block& choice, int index);
    void answer(const std::string& given);

    Audience audience_;
};

QuestionCard::QuestionCard(Kit kit, LessonSession& session, Audience audience)
    : StepCard(std::move(kit), session, Block::Kind::Question), audience_(audience)
{
    auto* asked = new ProseView(this->kit(), 15, page().blocksOf(Block::Kind::Question).front().text);
    column().addWidget(asked);
    follow([&session, asked] { asked->setValues(session.measuredAtStart()); });
    if (const std::optional<Question>& question = session.step().question)
        std::visit([this](const auto& kind) { this->add(kind); }, question->kind);

    QLabel* note =
        makeParagraph(say("This was with the controls as they began."), this->kit().theme.font(12), "quiet");
    column().addWidget(note);
    follow([&session, note] {
        const auto hasMoved = [&](const Control& control) {
            return control.positionIn(session.inputs()) != control.start;
        };
        note->setVisible(std::ranges::any_of(session.step().setup.controls, hasMoved));
    });
}

void QuestionCard::answer(const std::string& given)
{
    releaseFocus(this);
    session().predict(given);
}

void QuestionCard::add(const MultipleChoice& /*question*/)
{
    for (int index = 0; const Block& choice : page().blocksOf(Block::Kind::Choice))
        addChoice(choice, index++);
}

void QuestionCard::addChoice(const Block& choice, int index)
{
    const bool forRoom = audience_ == Audience::Room;
    const auto [wording, explanation] = partsOfChoice(choice);
    auto* option = new OptionRow(kit(), forRoom ? "**" + letterOf(index) + "**\u2002" + wording : wording);
    auto* why = new ProseView(kit(), 14, explanation);
    option->setObjectName(QString::fromStdString(choice.argument));
    column().addWidget(option);
    column().addWidget(why);
    connect(option, &OptionRow::clicked, this, [this, id = choice.argument] { answer(id); });

    // For a reader, only their choice and the right one stay.
    follow([this, option, why, forRoom, id = choice.argument] {
        const bool open = session().awaitsAnswer();
        const bool right = id == session().rightChoice();
        const bool chosen = !open && id == session().chosen();
        const bool judged = !open && !session().rightChoice().empty() && (right || chosen);
        option->setChoosable(open);
        option->setMark(!judged ? OptionRow::Mark::Open
                        : right ? OptionRow::Mark::Right
                                : OptionRow::Mark::Wrong);
        option->setVisible(forRoom || open || chosen || right);
        option->setValues(session().measuredAtStart());
        why->setValues(session().measuredAtStart());
        why->setVisible(chosen && !forRoom);
    });
}

void QuestionCard::add(const Estimate& estimate)
{
    const QString unit = estimate.unit.empty()
                             ? QString()
                             : (QStringList{"°", "%", "×"}.contains(estimate.unit.c_str()) ? "" : "\u00A0") +
                                   QString::fromStdString(estimate.unit);
    auto* slider = new ValueSlider(kit().theme, say("Your guess"), estimate.range,
                                   estimate.log ? ValueSlider::Scale::Log : ValueSlider::Scale::Linear,
                                   ValueSlider::Ends::Hold);
    slider->hideName();
    slider->setValue(estimate.range.min);
    QPushButton* commit = makeButton(say("That is my guess"), "primary");
    commit->setEnabled(false);
    auto* asking = new QWidget;
    QVBoxLayout* rows = makeColumn(asking, {}, 6);
    rows->addLayout(makeRow({slider, makeLabel(unit.trimmed(), kit().theme.font(14))}));
    rows->addWidget(commit, 0, Qt::AlignLeft);
    auto* outcome = new OptionRow(kit(), {});
    outcome->setObjectName("outcome");
    column().addWidget(asking);
    column().addWidget(outcome);

    connect(slider, &ValueSlider::changed, commit, [commit] { commit->setEnabled(true); });
    connect(commit, &QPushButton::clicked, this, [this, slider] { answer(exactText(slider->value())); });
    follow([this, asking, outcome, unit, of = nameKey(estimate.of)] {
        const Values values = session().measuredAtStart();
        const auto shown = [&](const std::string& name) {
            return values.contains(name) ? readable(values.at(name)) + unit : QString("…");
        };
        asking->setVisible(session().awaitsAnswer() && audience_ == Audience::Reader);
        outcome->setVisible(!session().awaitsAnswer());
        const QString words = values.contains(Estimate::guess)
                                  ? say("You guessed %1. It is %2.").arg(shown(Estimate::guess), shown(of))
                                  : say("It is %1.").arg(shown(of));
        outcome->setText("**" + words.toStdString() + "**");

        outcome->setMark(!values.contains(of) ? OptionRow::Mark::Open
                         : !values.contains(Estimate::guess) || session().chosen() == session().rightChoice()
                             ? OptionRow::Mark::Right
                             : OptionRow::Mark::Wrong);
    });

    for (const Block& choice :
         audience_ == Audience::Reader ? page().blocksOf(Block::Kind::Choice) : std::vector<Block>()) {
        auto* verdict = new ProseView(kit(), 14, choice.text);
        column().addWidget(verdict);
        follow([this, verdict, id = choice.argument] {
            verdict->setValues(session().measuredAtStart());
            verdict->setVisible(!session().awaitsAnswer() && id == session().chosen());
        });
    }
}

} // namespace

QWidget* makeQuestionCard(Kit kit, LessonSession& session, Audience audience)
{
    return new QuestionCard(std::move(kit), session, audience);
}

} // namespace dtlab
