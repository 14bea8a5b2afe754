#include "ui/lesson/question_card.h"

#include "core/base/text.h"
#include "core/language/characters.h"
#include "ui/lesson/option_row.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/value_slider.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace dtlab {

QVBoxLayout* headCard(QFrame* card, const Theme& theme, const QString& heading)
{
    QVBoxLayout* column = makeColumn(card, QMargins(13, 10, 13, 10) * theme.zoom, 5);
    QLabel* label = makeLabel(heading, theme.font(12, QFont::Bold));
    label->setStyleSheet("color: " + theme.accent.name());
    column->addWidget(label);
    return column;
}

QuestionCard::QuestionCard(Kit kit, LessonSession& session, Audience audience)
    : kit_(std::move(kit)),
      session_(session),
      audience_(audience),
      column_(headCard(this, kit_.theme, say("Predict")))
{
    setProperty("role", "tinted");
    const Page& page = session.page(session.stepIndex());
    auto* asked = new ProseView(kit_, 15, page.blocksOf(Block::Kind::Question).front().text);
    column_->addWidget(asked);
    follow([this, asked] { asked->setValues(session_.measuredAtStart()); });
    if (const std::optional<Estimate>& estimate = session.step().estimate)
        addEstimate(*estimate);
    if (audience == Audience::Reader || !session.step().estimate)
        for (int index = 0; const Block& choice : page.blocksOf(Block::Kind::Choice))
            addChoice(choice, index++);
}

void QuestionCard::follow(const std::function<void()>& update)
{
    connect(&session_, &LessonSession::progressed, this, [this, update, step = session_.step().id] {
        if (session_.step().id == step)
            update();
    });
    update();
}

void QuestionCard::addChoice(const Block& choice, int index)
{
    const bool forRoom = audience_ == Audience::Room;
    const auto [answer, explanation] = partsOfChoice(choice);
    auto* option = new OptionRow(kit_, forRoom ? "**" + std::string(1, static_cast<char>('A' + index % 26)) +
                                                     "**\u2002" + answer
                                               : answer);
    auto* why = new ProseView(kit_, 14, explanation);
    option->setObjectName(QString::fromStdString(choice.argument));
    column_->addWidget(option);
    column_->addWidget(why);
    connect(option, &OptionRow::clicked, this, [this, id = choice.argument] { session_.predict(id); });

    // For a reader, only their choice and the right one stay. Of an estimate, only the verdict shows.
    follow([this, option, why, forRoom, id = choice.argument] {
        const bool open = session_.awaitsAnswer();
        const bool right = id == session_.rightChoice();
        const bool chosen = !open && id == session_.chosen();
        const bool judged = !open && !session_.rightChoice().empty() && (right || chosen);
        option->setChoosable(open);
        option->setMark(!judged ? OptionRow::Mark::Open
                        : right ? OptionRow::Mark::Right
                                : OptionRow::Mark::Wrong);
        option->setVisible(forRoom || chosen || (!session_.step().estimate && (open || right)));
        option->words().setValues(session_.measuredAtStart());
        why->setValues(session_.measuredAtStart());
        why->setVisible(chosen && !forRoom);
    });
}

void QuestionCard::addEstimate(const Estimate& estimate)
{
    const QString unit = estimate.unit.empty() ? QString() : "\u00A0" + QString::fromStdString(estimate.unit);
    auto* slider = new ValueSlider(kit_.theme, say("Your guess"), estimate.range,
                                   estimate.log ? ValueSlider::Scale::Log : ValueSlider::Scale::Linear,
                                   ValueSlider::Ends::Hold);
    slider->hideName();
    slider->setValue(estimate.range.min);
    QPushButton* commit = makeButton(say("That is my guess"), "primary");
    commit->setEnabled(false);
    auto* asking = new QWidget;
    QVBoxLayout* rows = makeColumn(asking, {}, 6);
    rows->addLayout(makeRow({slider, makeLabel(unit.trimmed(), kit_.theme.font(14))}));
    rows->addWidget(commit, 0, Qt::AlignLeft);
    QLabel* outcome = makeParagraph({}, kit_.theme.font(15, QFont::DemiBold));
    column_->addWidget(asking);
    column_->addWidget(outcome);

    connect(slider, &ValueSlider::changed, commit, [commit] { commit->setEnabled(true); });
    connect(commit, &QPushButton::clicked, this,
            [this, slider] { session_.predict(exactText(slider->value())); });
    follow([this, asking, outcome, unit, of = nameKey(estimate.of)] {
        const Values values = session_.measuredAtStart();
        const auto shown = [&](const std::string& name) {
            return values.contains(name) ? readable(values.at(name)) + unit : QString("…");
        };
        asking->setVisible(session_.awaitsAnswer() && audience_ == Audience::Reader);
        outcome->setVisible(!session_.awaitsAnswer());
        outcome->setText(values.contains("guess")
                             ? say("You guessed %1. It is %2.").arg(shown("guess"), shown(of))
                             : say("It is %1.").arg(shown(of)));
        outcome->setAccessibleName(outcome->text());
    });
}

} // namespace dtlab
