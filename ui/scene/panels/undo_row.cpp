#include "ui/scene/panels/undo_row.h"

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

namespace dtlab {

QHBoxLayout* makeUndoRow(const Theme& theme, const QString& heading, SceneSession& session)
{
    QToolButton* undo = makeIconButton(theme, Icon::Undo, say("Undo"), QKeySequence::Undo);
    QToolButton* redo = makeIconButton(theme, Icon::Redo, say("Redo"), QKeySequence::Redo);
    const auto enable = [&session, undo, redo] {
        undo->setEnabled(session.canUndo());
        redo->setEnabled(session.canRedo());
    };
    QObject::connect(undo, &QToolButton::clicked, &session, &SceneSession::undo);
    QObject::connect(redo, &QToolButton::clicked, &session, &SceneSession::redo);
    QObject::connect(&session, &SceneSession::changed, undo, enable);
    enable();
    return makeRow({makeHeading(theme, heading), nullptr, undo, redo}, 0);
}

} // namespace dtlab
