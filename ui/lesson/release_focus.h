#pragma once

#include <QWidget>

namespace dtlab {

/// For a part that is about to go. If the focus is inside, it goes where a click on the background would put
/// it, so that the keys of the playback go on working.
inline void releaseFocus(const QWidget* part)
{
    if (!part || !part->isAncestorOf(part->window()->focusWidget()))
        return;
    QWidget* heir = part->parentWidget();
    while (heir && heir->focusPolicy() != Qt::ClickFocus)
        heir = heir->parentWidget();
    if (heir)
        heir->setFocus();
}

} // namespace dtlab
