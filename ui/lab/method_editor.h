#pragma once

#include "core/grading/grade.h"
#include "ui/lab/lab_session.h"
#include "ui/text/kit.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QVBoxLayout;

namespace dtlab {

class ProseView;

/// Where a rule or a tableau is typed, beside its report card. What is typed runs with the Lab's other
/// methods.
class MethodEditor : public QWidget {
    Q_OBJECT

public:
    MethodEditor(const Kit& kit, LabSession& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    /// The last of the experiment's methods that is not built in.
    std::optional<Method> ownMethod() const;
    void load();
    void read();
    void showMethod(const Method& method);
    void showCard(const ReportCard& card);

    Theme theme_;
    LabSession& session_;
    QPlainTextEdit* text_;
    QLabel* mistake_;
    ProseView* echo_;
    QVBoxLayout* card_;
    QTimer pause_;
    std::string shown_; ///< The method that the text stands for, as sourceTextOf() writes it.
    BackgroundJob grading_;
};

} // namespace dtlab
