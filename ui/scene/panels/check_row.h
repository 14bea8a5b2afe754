#pragma once

#include "core/checks/check.h"
#include "ui/style/theme.h"

#include <QAbstractButton>

namespace dtlab {

/// One row of the checklist. It says pass or fail by a sign and a word as well as by colour.
class CheckRow : public QAbstractButton {
    Q_OBJECT

public:
    explicit CheckRow(Theme theme);

    /// `verdict` is null until the check has run.
    void setCheck(const Check& check, const Verdict* verdict, bool isRunning);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintTrace(QPainter& painter, const QRectF& room) const;

    Theme theme_;
    Verdict verdict_;
    bool hasVerdict_ = false;
};

/// As in "4.9 ± 0.098 m".
QString expectationOf(const Check& check);
QString measurementOf(const Verdict& verdict);

} // namespace dtlab
