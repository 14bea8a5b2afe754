#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/text/kit.h"

#include <QFrame>

class QVBoxLayout;

namespace dtlab {

/// A card of the present step, under the heading for its kind of block, that follows the learner's progress.
class StepCard : public QFrame {
public:
    StepCard(Kit kit, LessonSession& session, Block::Kind kind);

protected:
    const Kit& kit() const { return kit_; }
    LessonSession& session() const { return session_; }
    const Page& page() const { return session_.page(session_.stepIndex()); }
    QVBoxLayout& column() const { return *column_; }
    /// Runs now, and whenever the session progresses.
    void follow(const std::function<void()>& update);

private:
    Kit kit_;
    LessonSession& session_;
    QVBoxLayout* column_;
};

/// Puts the heading for this kind of block at the top of a frame, and returns the column under it.
QVBoxLayout* headCard(QFrame* card, const Theme& theme, Block::Kind kind);

} // namespace dtlab
