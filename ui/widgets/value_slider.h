#pragma once

#include "ui/style/theme.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace dtlab {

class NumberField;

/// A name, a slider and a box to type in. The slider stops at round numbers.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    enum class Scale { Linear, Log };
    /// What a typed value outside the range does.
    enum class Ends { Hold, Stretch };

    ValueSlider(const Theme& theme, const QString& name, Range range, Scale scale, Ends ends);

    /// Does not emit changed().
    void setValue(double value);
    /// Follow it with setValue().
    void setRange(Range range);
    void setNameWidth(int width);
    /// For one that stands beside a label of its own.
    void hideName();
    /// Keeps it to whole numbers.
    void setWhole(bool whole);
    double value() const { return value_; }

signals:
    void changed(double value);

private:
    double valueAt(int position) const;
    void choose(double value);

    Range range_;
    Scale scale_;
    Ends ends_;
    bool whole_ = false;
    double value_ = std::numeric_limits<double>::quiet_NaN();
    QLabel* name_;
    QSlider* slider_;
    NumberField* field_;
};

} // namespace dtlab
