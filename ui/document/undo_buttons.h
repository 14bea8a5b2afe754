#pragma once

#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QShortcut>

namespace dtlab {

struct UndoButtons {
    QToolButton* undo;
    QToolButton* redo;
};

/// The buttons of a Document, with their shortcuts. Each is enabled while it has something to do.
template <class Session>
UndoButtons makeUndoButtons(const Theme& theme, Session& session)
{
    QToolButton* undo = makeIconButton(theme, Icon::Undo, say("Undo"), QKeySequence::Undo);
    QToolButton* redo = makeIconButton(theme, Icon::Redo, say("Redo"), QKeySequence::Redo);
    // A button has one shortcut, but a system may have several: Windows redoes with both Ctrl+Y and
    // Ctrl+Shift+Z.
    for (const auto& [button, action] :
         {std::pair(undo, QKeySequence::Undo), std::pair(redo, QKeySequence::Redo)})
        for (const QKeySequence& keys : QKeySequence::keyBindings(action))
            if (keys != button->shortcut())
                new QShortcut(keys, button, button, &QToolButton::click);
    const auto enable = [&session, undo, redo] {
        undo->setEnabled(session.canUndo());
        redo->setEnabled(session.canRedo());
    };
    QObject::connect(undo, &QToolButton::clicked, &session, &Session::undo);
    QObject::connect(redo, &QToolButton::clicked, &session, &Session::redo);
    QObject::connect(&session, &Session::changed, undo, enable);
    enable();
    return {undo, redo};
}

} // namespace dtlab
