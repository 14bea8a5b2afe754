#include "ui/widgets/value_slider.h"

#include "ui/text/numbers.h"
#include "ui/widgets/jump_slider.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/parts.h"

#include <algorithm>

namespace dtlab {
namespace {

constexpr int sliderPositions = 400;

} // namespace

ValueSlider::ValueSlider(const Theme& theme, const QString& name, Range range, Scale scale, Ends ends)
    : range_(range),
      scale_(scale),
      ends_(ends),
      name_(makeLabel(name, theme.font(14, QFont::Medium))),
      slider_(new JumpSlider(name, sliderPositions)),
      field_(new NumberField(name, scale == Scale::Log))
{
    field_->setFixedWidth(theme.px(78));
    slider_->setSingleStep(4);
    slider_->setPageStep(40);
    setLayout(makeRow({name_, slider_, field_}, 9));

    // A screen reader would give only the position of the handle, which is not the value.
    connect(field_, &QLineEdit::textChanged, slider_, &QWidget::setAccessibleDescription);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        field_->setValue(valueAt(position));
        choose(valueAt(position));
    });
    connect(field_, &NumberField::entered, this, [this](double typed) {
        typed = whole_ ? std::round(typed) : typed;
        const double value = ends_ == Ends::Hold ? std::clamp(typed, range_.min, range_.max) : typed;
        choose(value);
        value_ = std::numeric_limits<double>::quiet_NaN();
        setValue(value);
    });
}

void ValueSlider::choose(double value)
{
    if (value == value_)
        return;
    value_ = value;
    emit changed(value);
}

void ValueSlider::setValue(double value)
{
    if (value == value_)
        return;
    value_ = value;
    range_ = {std::min(range_.min, value), std::max(range_.max, value)};
    const double share = scale_ == Scale::Log
                             ? std::log(value / range_.min) / std::log(range_.max / range_.min)
                             : (value - range_.min) / range_.span();
    const QSignalBlocker quiet(slider_);
    slider_->setValue(std::isfinite(share) ? qRound(share * sliderPositions) : 0);
    field_->setValue(value);
}

void ValueSlider::setRange(Range range)
{
    range_ = range;
    value_ = std::numeric_limits<double>::quiet_NaN();
}

void ValueSlider::setNameWidth(int width)
{
    name_->setFixedWidth(width);
    name_->setText(name_->fontMetrics().elidedText(name_->text(), Qt::ElideRight, width));
}

void ValueSlider::hideName()
{
    name_->hide();
}

void ValueSlider::setWhole(bool whole)
{
    whole_ = whole;
    if (whole && scale_ == Scale::Linear)
        slider_->setSingleStep(static_cast<int>(std::ceil(sliderPositions / std::max(range_.span(), 1.0))));
}

double ValueSlider::valueAt(int position) const
{
    const double share = static_cast<double>(position) / sliderPositions;
    const double exact = scale_ == Scale::Log ? range_.min * std::pow(range_.max / range_.min, share)
                                              : range_.min + share * range_.span();
    if (whole_)
        return std::round(exact);
    return std::clamp(snapped(exact, scale_ == Scale::Log ? exact / 70 : range_.span() / 250), range_.min,
                      range_.max);
}

} // namespace dtlab
