#pragma once

#include <QLineEdit>

namespace dtlab {

/// A box for a number, typed as in a file: 0.35, 0,35 or 1/60. A mistake turns it red, and says why.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    NumberField(const QString& name, bool mustBePositive);
    void setValue(double value);

signals:
    void entered(double value);

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void read();
    void setProblem(const QString& problem);

    bool mustBePositive_;
    QString usualTip_; ///< Kept while the tip is about a mistake.
};

} // namespace dtlab
