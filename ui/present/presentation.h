#pragma once

#include "lessons/talk/step_parts.h"
#include "ui/lesson/lesson_session.h"

namespace dtlab {

/// Where a talk has got to. Each press of the clicker shows one more thing: the text after a pause, a line of
/// a derivation, a curve, an answer, or the next slide. It keeps a record of its own, so every question is
/// asked afresh, whatever the lecturer has answered at home.
class Presentation : public QObject {
    Q_OBJECT

public:
    enum class Next { Text, Line, Curve, Answer, Slide, End, Nothing };

    Presentation(Talk talk, int first);

    /// It runs the slide's live part. On a slide with none, it holds some other slide's, or nothing at all.
    LessonSession& session() { return session_; }
    bool hasSession() const { return !sessionKey_.empty(); }
    bool isLive() const { return slide().lesson && !isOver_; }
    const Slide& slide() const { return talk_[index_]; }
    int index() const { return index_; }
    const Talk& talk() const { return talk_; }
    /// The slide's words, as far as they have been shown.
    std::vector<SlidePart> parts() const;

    Next next() const;
    void forward();
    void back();
    /// To the start of a slide. A number that no slide has does nothing.
    void goTo(int index);
    /// Likewise in a talk that has been edited, with all of the slide on show. An experiment that has not
    /// changed runs on.
    void showWhole(Talk talk, int index);
    void showAllCurves();
    /// Marks the room's vote for one of the parts. It is judged when the clicker gets to the answer.
    void vote(const std::string& choice);

    bool isBlank() const { return blank_; }
    void setBlank(bool blank);
    /// Past the last slide.
    bool isOver() const { return isOver_; }

signals:
    void moved();

private:
    void enter(int index);
    void load(const Slide& live);
    void unfold();
    /// Of the live part. Next::Slide where it has nothing left.
    Next nextInStep() const;
    bool takeBackInStep();
    /// How many lines of the derivation can be shown before the answer is, or after it.
    int linesWithinReach() const;

    /// How many presses of the slide's own text come before its live part's.
    int pressesBeforeStep() const { return text_.pressesBeforeRun.value_or(text_.presses); }

    Talk talk_;
    int index_ = 0;
    SlideText text_;
    int pressed_ = 0;                ///< Of `text_`.
    std::vector<std::string> votes_; ///< On the slide's own questions.
    std::string stepVote_;           ///< On its step's.
    bool blank_ = false;
    bool isOver_ = false;
    RecordFile record_;
    LessonSession session_{record_, LessonSession::Pace::Lecturer};
    std::string sessionKey_; ///< Slide::liveKey of what the session holds.
};

} // namespace dtlab
