#pragma once

#include <QSplitter>

namespace dtlab {

/// Widgets side by side. The divider can be dragged, or reached with Tab and moved with the arrows.
class Panes : public QSplitter {
public:
    Panes();

protected:
    QSplitterHandle* createHandle() override;
};

} // namespace dtlab
