#include "ui/widgets/number_field.h"

#include "core/base/text.h"
#include "core/files/reader.h"
#include "core/files/writer.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"

#include <QStyle>
#include <QToolTip>

#include <cmath>

namespace dtlab {

NumberField::NumberField(const QString& name, bool mustBePositive) : mustBePositive_(mustBePositive)
{
    setAccessibleName(name);
    setAlignment(Qt::AlignRight);
    showTipWhenFocused(this);
    passOnUndo(this);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::read);
}

void NumberField::setValue(double value)
{
    if (hasFocus() && isModified())
        return;
    const QString written = QString::fromStdString(tomlNumber(value));
    setText(written.contains('/')
                ? written.sliced(1).chopped(1)
                : QString::fromStdString(roundedText(value, value == std::round(value) ? 9 : 5)));
    setCursorPosition(0);
    setProblem({});
}

/// The number may enable the very control that Tab should go to.
bool NumberField::focusNextPrevChild(bool next)
{
    read();
    return QLineEdit::focusNextPrevChild(next);
}

void NumberField::read()
{
    if (!isModified())
        return;
    setModified(false);
    Reader reader;
    const Node typed{
        .kind = Node::Kind::Text, .key = accessibleName().toStdString(), .text = text().toStdString()};
    const Result<double> value = reader.finish(reader.number(typed, mustBePositive_ ? positive : Bounds{}));
    setProblem(value ? QString() : worded(value.error()));
    if (value)
        emit entered(*value);
    else
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), toolTip(), this);
}

void NumberField::setProblem(const QString& problem)
{
    const bool wasWrong = property("wrong").toBool();
    if (problem.isEmpty() && !wasWrong)
        return;
    if (!wasWrong)
        usualTip_ = toolTip();
    setToolTip(problem.isEmpty() ? usualTip_ : "<p>" + problem.toHtmlEscaped() + "</p>");
    setAccessibleDescription(problem);
    setProperty("wrong", !problem.isEmpty());
    style()->polish(this);
}

} // namespace dtlab
