#include "ui/present/presentation.h"

#include "ui/text/language.h"

namespace dtlab {

Presentation::Presentation(Talk talk, int first) : talk_(std::move(talk)), index_(first)
{
    connect(&session_, &LessonSession::progressed, this, &Presentation::moved);
    // So that the views can build their panes now, and not in the middle of the talk.
    const auto live = std::ranges::find_if(talk_, [](const Slide& each) { return each.lesson != nullptr; });
    if (live != talk_.end() && !slide().lesson) {
        load(*live);
        session_.showCurves(0);
    }
    enter(first);
}

void Presentation::load(const Slide& live)
{
    // What the room has tried stays, for the selection table.
    record_.change(
        [key = recordKey(live.entry, *live.lesson), id = live.lesson->steps[live.step].id](Record& record) {
            record.lessons[key].steps[id].answer.clear();
            record.lessons[key].steps[id].lines = 0;
        });
    session_.show(live.entry, *live.lesson, live.step);
    sessionKey_ = live.liveKey;
}

void Presentation::enter(int index)
{
    index_ = index;
    text_ = ownTextOf(slide(), currentLanguage());
    pressed_ = 0;
    votes_.clear();
    stepVote_.clear();
    isOver_ = false;
    if (slide().lesson)
        load(slide());
    else
        session_.playback().pause();
    if (slide().lesson && text_.pressesBeforeRun)
        session_.showCurves(0);
    emit moved();
}

std::vector<SlidePart> Presentation::parts() const
{
    std::vector<SlidePart> all = text_.partsAfter(pressed_, votes_);
    if (!slide().lesson)
        return all;
    const StepState state{.measured = session_.measured(),
                          .atStart = session_.measuredAtStart(),
                          .lines = session_.linesShown(),
                          .isAnswered = !session_.awaitsAnswer()};
    for (SlidePart& part : stepParts(slide(), state, Medium::Room, stepVote_, currentTranslator())) {
        part.isShown = pressed_ >= pressesBeforeStep();
        all.push_back(std::move(part));
    }
    return all;
}

int Presentation::linesWithinReach() const
{
    const Page& page = session_.page(session_.stepIndex());
    return session_.awaitsAnswer() ? page.linesBefore(Block::Kind::Question) : page.lineCount();
}

Presentation::Next Presentation::nextInStep() const
{
    return !slide().lesson                                  ? Next::Slide
           : session_.linesShown() < linesWithinReach()     ? Next::Line
           : session_.curvesShown() < session_.curveCount() ? Next::Curve
           : session_.awaitsAnswer()                        ? Next::Answer
                                                            : Next::Slide;
}

Presentation::Next Presentation::next() const
{
    if (isOver_)
        return Next::Nothing;
    if (pressed_ >= pressesBeforeStep() && nextInStep() != Next::Slide)
        return nextInStep();
    if (pressed_ < text_.presses)
        return std::ranges::count(text_.answerPresses, pressed_ + 1) > 0 ? Next::Answer : Next::Text;
    return index_ + 1 < std::ssize(talk_) ? Next::Slide : Next::End;
}

void Presentation::forward()
{
    const Next coming = next();
    if (blank_) {
        setBlank(false);
    } else if (coming == Next::Line) {
        session_.showLines(session_.linesShown() + 1);
    } else if (coming == Next::Curve) {
        session_.showCurves(session_.curvesShown() + 1);
    } else if (coming == Next::Answer && nextInStep() == Next::Answer) {
        session_.predict(LessonSession::noAnswer);
    } else if (coming == Next::Answer || coming == Next::Text) {
        ++pressed_;
        emit moved();
    } else if (coming == Next::Slide) {
        enter(index_ + 1);
    } else {
        isOver_ = true;
        session_.playback().pause();
        emit moved();
    }
}

bool Presentation::takeBackInStep()
{
    const bool asks = session_.step().question.has_value();
    const int lines = session_.linesShown();
    const int beforeQuestion =
        asks ? session_.page(session_.stepIndex()).linesBefore(Block::Kind::Question) : linesWithinReach();
    const bool showsAnswer = asks && !session_.awaitsAnswer();
    const bool showsCurve = session_.curvesShown() > (asks || text_.pressesBeforeRun ? 0 : 1);
    if (lines > beforeQuestion + 1 || (lines > 1 && !showsAnswer && !showsCurve))
        session_.showLines(lines - 1);
    else if (showsAnswer)
        session_.takeAnswerBack();
    else if (showsCurve)
        session_.showCurves(session_.curvesShown() - 1);
    else
        return false;
    return true;
}

void Presentation::back()
{
    if (blank_ || isOver_) {
        isOver_ = isOver_ && blank_;
        setBlank(false);
    } else if (slide().lesson && pressed_ <= pressesBeforeStep() && takeBackInStep()) {
        return;
    } else if (pressed_ > 0) {
        --pressed_;
        emit moved();
    } else if (index_ > 0) {
        enter(index_ - 1);
        unfold();
    }
}

void Presentation::unfold()
{
    pressed_ = text_.presses;
    if (slide().lesson) {
        showAllCurves();
        session_.predict(LessonSession::noAnswer);
        session_.showLines(linesWithinReach());
    }
    emit moved();
}

void Presentation::goTo(int index)
{
    if (index >= 0 && index < std::ssize(talk_))
        enter(index);
}

void Presentation::showWhole(Talk talk, int index)
{
    const bool runsOn = isLive() && talk[index].liveKey == sessionKey_;
    talk_ = std::move(talk);
    index_ = index;
    text_ = ownTextOf(slide(), currentLanguage());
    votes_.clear();
    if (!runsOn)
        enter(index);
    unfold();
}

void Presentation::showAllCurves()
{
    if (isLive() && session_.curvesShown() < session_.curveCount())
        session_.showCurves(session_.curveCount());
}

void Presentation::vote(const std::string& choice)
{
    const auto own =
        std::ranges::find(text_.pieces, choice, [](const SlideText::Piece& piece) { return piece.part.id; });
    if (own == text_.pieces.end() && session_.awaitsAnswer()) {
        stepVote_ = choice;
    } else if (own != text_.pieces.end() && pressed_ < own->answerPress) {
        for (const SlideText::Piece& rival : text_.pieces)
            if (rival.answerPress == own->answerPress)
                std::erase(votes_, rival.part.id);
        votes_.push_back(choice);
    }
    emit moved();
}

void Presentation::setBlank(bool blank)
{
    blank_ = blank;
    if (blank)
        session_.playback().pause();
    emit moved();
}

} // namespace dtlab
