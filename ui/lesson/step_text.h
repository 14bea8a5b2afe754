#pragma once

#include "lessons/guide/glossary.h"
#include "ui/lesson/lesson_session.h"
#include "ui/text/kit.h"

#include <QWidget>

#include <set>

namespace dtlab {

class ProseView;

/// The text of the present step: prose, source, its prediction, its task and what to remember.
/// Whatever follows a question stays hidden until the learner has answered it.
class StepText : public QWidget {
    Q_OBJECT

public:
    StepText(Kit kit, LessonSession& session);

signals:
    /// Something has appeared that the learner should see.
    void revealed(QWidget* first, QWidget* last);

private:
    QWidget* widgetFor(const Block& block);
    QWidget* makeTask();
    ProseView* makeProse(const std::string& markdown);
    /// Runs now, and whenever the session progresses.
    void follow(const std::function<void()>& update);

    Kit kit_;
    LessonSession& session_;
    std::set<const GlossaryTerm*> explained_;
};

} // namespace dtlab
