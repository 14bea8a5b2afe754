#pragma once

#include "ui/lab/lab_session.h"
#include "ui/text/kit.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace dtlab {

class ProseView;

/// Where equations are typed. It echoes them typeset, as they were read, and underlines a mistake.
class EquationEditor : public QWidget {
    Q_OBJECT

public:
    EquationEditor(const Kit& kit, LabSession& session);

private:
    void load();
    void read();
    void showMistake(const Message& mistake);
    void showEcho();

    Theme theme_;
    LabSession& session_;
    QPlainTextEdit* text_;
    QLabel* mistake_;
    ProseView* echo_;
    QTimer pause_;
};

} // namespace dtlab
