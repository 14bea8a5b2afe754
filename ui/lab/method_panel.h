#pragma once

#include "ui/lab/lab_session.h"
#include "ui/style/theme.h"

#include <QWidget>

class QAbstractButton;
class QToolButton;

namespace dtlab {

/// A chip for each method, shipped or loaded from a file.
class MethodPanel : public QWidget {
    Q_OBJECT

public:
    MethodPanel(Theme theme, LabSession& session);

private:
    void addChip(const Method& method);
    void refresh();
    void choose();
    void loadMethod();

    Theme theme_;
    LabSession& session_;
    QLayout* flow_;
    QAbstractButton* more_;
    std::vector<std::pair<Method, QToolButton*>> chips_;
};

} // namespace dtlab
