#include "ui/scene/panels/mystery_cards.h"

#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QAbstractItemView>
#include <QRandomGenerator>
#include <QSpinBox>

namespace dtlab {

QWidget* makeMysteryStarter(const Theme& theme, SceneSession& session)
{
    auto* number = new QSpinBox;
    passOnWheel(number);
    number->setAccessibleName(say("Mystery number"));
    number->setButtonSymbols(QSpinBox::NoButtons);
    number->setAlignment(Qt::AlignRight);
    number->setRange(0, 999'999'999);
    number->setValue(QRandomGenerator::global()->bounded(1000, 10'000));
    number->setMaximumWidth(theme.px(100));
    QPushButton* start = makeButton(say("Start a mystery"));
    QObject::connect(start, &QPushButton::clicked, &session,
                     [&session, number] { session.startMystery(number->value()); });

    QFrame* card = makeCard("tinted");
    QVBoxLayout* column = makeColumn(card, {11, 9, 11, 10}, 6);
    column->addWidget(makeParagraph(
        say("Find a hidden fault with as few checks as you can. The same number gives a whole class the same one."),
        theme.font(12)));
    column->addLayout(makeRow({number, start}));
    return card;
}

QWidget* makeGuessCard(const Theme& theme, SceneSession& session)
{
    QLabel* title = makeLabel({}, theme.font(15, QFont::Bold));
    QLabel* wrong = makeParagraph({}, theme.font(13), "problem");
    QComboBox* faults = makeCombo(say("The fault is"));
    faults->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    faults->setPlaceholderText(say("The fault is") + "…");
    const std::vector<std::string> suspects = session.mystery().value_or(Mystery{}).suspects;
    for (const Fault& fault : allFaults())
        if (suspects.empty() || std::ranges::count(suspects, fault.id) > 0)
            faults->addItem(worded(fault.name), fault.id.c_str());
    faults->view()->setMinimumWidth(faults->view()->sizeHintForColumn(0) + theme.px(24));
    QPushButton* name = makeButton(say("Name it"), "primary");
    QPushButton* giveUp = makeButton(say("Give up"));

    QFrame* card = makeCard("tinted");
    QVBoxLayout* column = makeColumn(card, {11, 9, 11, 10}, 6);
    column->addWidget(title);
    column->addWidget(makeParagraph(say("One fault is on. Click a check to run it."), theme.font(12)));
    column->addWidget(faults);
    column->addWidget(wrong);
    column->addLayout(makeRow({name, giveUp, nullptr}));

    const auto show = [=, &session] {
        const std::optional<Mystery>& mystery = session.mystery();
        // Until it has a parent, showing it would open it as a window.
        if (card->parentWidget() || !mystery)
            card->setVisible(mystery.has_value());
        if (!mystery) {
            faults->setCurrentIndex(-1);
            return;
        }
        title->setText(say("Mystery %1").arg(mystery->number));
        name->setEnabled(faults->currentIndex() >= 0);
        wrong->setVisible(!mystery->wrongGuesses.empty());
        if (!mystery->wrongGuesses.empty()) {
            const Fault& guessed = *faultNamed(mystery->wrongGuesses.back()).value();
            wrong->setText(say("Not “%1”. That one looks like this: %2")
                               .arg(worded(guessed.name), worded(guessed.symptom)));
        }
    };
    QObject::connect(faults, &QComboBox::activated, card, show);
    QObject::connect(&session, &SceneSession::changed, card, show);
    QObject::connect(name, &QPushButton::clicked, &session,
                     [&session, faults] { session.guess(faults->currentData().toString().toStdString()); });
    QObject::connect(giveUp, &QPushButton::clicked, &session, &SceneSession::giveUp);
    show();
    return card;
}

} // namespace dtlab
