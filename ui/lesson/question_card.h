#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/text/kit.h"

#include <QFrame>

class QVBoxLayout;

namespace dtlab {

/// A step's prediction: the question, the ways to answer it, and then the verdict with its reason.
class QuestionCard : public QFrame {
public:
    /// A room answers by a show of hands, so its choices have letters, and all of them stay.
    enum class Audience { Reader, Room };

    QuestionCard(Kit kit, LessonSession& session, Audience audience);

private:
    void addChoice(const Block& choice, int index);
    void addEstimate(const Estimate& estimate);
    void follow(const std::function<void()>& update);

    Kit kit_;
    LessonSession& session_;
    Audience audience_;
    QVBoxLayout* column_;
};

/// Turns a frame into a card under a small heading.
QVBoxLayout* headCard(QFrame* card, const Theme& theme, const QString& heading);

} // namespace dtlab
