#pragma once

#include "ui/style/icons.h"
#include "ui/text/prose_view.h"

#include <QAbstractButton>

namespace dtlab {

/// A line of Markdown behind a mark: an answer to choose, or a goal to meet.
class OptionRow : public QAbstractButton {
    Q_OBJECT
public:
    enum class Mark { Open, Right, Wrong };

    OptionRow(const Kit& kit, const std::string& markdown);

    void setMark(Mark mark);
    Mark mark() const { return mark_; }
    /// Whether it looks and acts like a button.
    void setChoosable(bool choosable);
    void setText(const std::string& markdown);
    void setValues(const Values& values);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Theme theme_;
    ProseView* words_;
    Mark mark_ = Mark::Open;
    bool choosable_ = false;
};

} // namespace dtlab
