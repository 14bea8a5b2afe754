#include "ui/scene/panels/verdict_card.h"

#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <tuple>

namespace dtlab {

VerdictCard::VerdictCard(Theme theme, SceneSession& session)
    : theme_(std::move(theme)), session_(session), holder_(makeColumn(this, {}, 0))
{
    setObjectName("verdict");
    connect(&session.review(), &ReviewSession::changed, this, &VerdictCard::showVerdict);
    connect(&session, &SceneSession::changed, this, &VerdictCard::showVerdict);
}

void VerdictCard::showEvent(QShowEvent* /*event*/)
{
    showVerdict();
}

void VerdictCard::hideEvent(QHideEvent* /*event*/)
{
    session_.review().stop();
}

void VerdictCard::showVerdict()
{
    using State = ReviewSession::State;
    ReviewSession& review = session_.review();
    clearLayout(holder_);
    // Its cure would give a mystery away, and is a change to our own engine.
    if (!isVisible() || session_.mystery() || session_.engine())
        return;
    if (review.state() == State::NotRun) {
        review.run(); // It calls back.
        return;
    }

    const bool goesWrong = !review.findings().empty();
    QFrame* card = makeCard(goesWrong ? "card" : "tinted");
    QVBoxLayout* column = makeColumn(card, {11, 9, 11, 10}, 5);
    const QString title =
        goesWrong ? say("This scene goes wrong")
        : review.state() == State::Done
            ? say("No problem is seen in this scene’s %1 s").arg(readable(review.duration()))
            : say("Running this scene ahead…");
    QLabel* heading =
        makeParagraph(title, theme_.font(goesWrong ? 15 : 13, goesWrong ? QFont::Bold : QFont::DemiBold),
                      goesWrong ? "problem" : "");
    heading->setAccessibleName(title);
    heading->setToolTip(say(
        "It is watched for energy from nowhere, sinking, stretch, joints that open, things that pass through each other, and full buffers."));
    column->addWidget(heading);
    for (const SceneFinding& finding : review.findings())
        addFinding(column, finding);
    for (const Message& remark : session_.experiment().remarks)
        column->addWidget(makeParagraph(wordedAtLine(remark.place().line, remark), theme_.font(13), "quiet"));
    holder_->addWidget(card);
}

void VerdictCard::addFinding(QVBoxLayout* column, const SceneFinding& finding)
{
    column->addSpacing(3);
    QLabel* message = makeParagraph(worded(finding.message), theme_.font(14, QFont::DemiBold));
    message->setAccessibleName(message->text());
    column->addWidget(message);
    column->addWidget(makeTitledParagraph(theme_, say("Likely cause"), worded(finding.cause)));
    if (finding.cure)
        column->addWidget(
            makeTitledParagraph(theme_, say("Cure, tried on this scene"), worded(finding.cure->text)));
    else
        column->addWidget(
            makeParagraph(finding.advice.empty() ? say("Trying cures…") : worded(finding.advice),
                          theme_.font(13), "quiet"));

    auto* buttons = new FlowLayout(6);
    QPushButton* go = makeButton(say("Go to %1 s").arg(withDecimals(finding.problem.time, 2)));
    connect(go, &QPushButton::clicked, &session_,
            [&session = session_, time = finding.problem.time] { session.showMoment(time); });
    go->setObjectName("moment");
    buttons->addWidget(go);
    if (const std::optional<Cure>& cure = finding.cure) {
        QPushButton* apply = makeButton(say("Apply the cure"), "primary");
        connect(apply, &QPushButton::clicked, &session_,
                [&session = session_, cure = *cure] { std::ignore = session.applyCure(cure); });
        buttons->addWidget(apply);
    }
    column->addLayout(buttons);
}

} // namespace dtlab
