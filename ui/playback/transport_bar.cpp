#include "ui/playback/transport_bar.h"

#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/jump_slider.h"
#include "ui/widgets/parts.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

constexpr int timelinePositions = 2000;

} // namespace

TransportBar::TransportBar(const Theme& theme, Playback& playback)
    : theme_(theme),
      playback_(playback),
      play_(makeIconButton(theme, Icon::Play, say("Play or pause"))),
      timeline_(new JumpSlider(say("Timeline"), timelinePositions)),
      clock_(makeLabel({}, theme.font(14))),
      speed_(makeCombo(say("Speed")))
{
    QToolButton* restart = makeIconButton(theme, Icon::Restart, say("Back to the start"));
    QToolButton* back = makeIconButton(theme, Icon::StepBack, say("One step back"));
    QToolButton* forward = makeIconButton(theme, Icon::StepForward, say("One step forward"));
    for (const auto& [button, key] :
         {std::pair(restart, QString("Home")), {back, "←"}, {play_, say("Space")}, {forward, "→"}})
        button->setToolTip(QString("%1 (%2)").arg(button->text(), key));
    back->setAutoRepeat(true);
    forward->setAutoRepeat(true);
    timeline_->setSingleStep(10);
    timeline_->setPageStep(200);
    clock_->setFixedWidth(theme.px(98));
    speed_->setFocusPolicy(Qt::TabFocus);
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 50.0})
        speed_->addItem(readable(speed) + "×", speed);
    QHBoxLayout* row = makeRow({restart, back, play_, forward}, 0);
    for (QWidget* item : std::initializer_list<QWidget*>{timeline_, clock_, speed_}) {
        row->addSpacing(theme.px(10));
        row->addWidget(item);
    }
    setLayout(row);

    connect(restart, &QToolButton::clicked, &playback, &Playback::restart);
    connect(back, &QToolButton::clicked, this, [this] { playback_.stepBy(-1); });
    connect(forward, &QToolButton::clicked, this, [this] { playback_.stepBy(1); });
    connect(play_, &QToolButton::clicked, &playback, &Playback::toggle);
    connect(timeline_, &QSlider::valueChanged, this, [this](int position) {
        playback_.pause();
        playback_.seek(
            std::lerp(playback_.start(), playback_.end(), static_cast<double>(position) / timelinePositions));
    });
    connect(speed_, &QComboBox::activated, this,
            [this] { playback_.setSpeed(speed_->currentData().toDouble()); });
    connect(&playback, &Playback::timeChanged, this, &TransportBar::showTime);
    connect(&playback, &Playback::stateChanged, this, &TransportBar::showState);
    showState();
}

void TransportBar::setTimeUnit(const QString& unit)
{
    unit_ = unit.size() <= 3 ? unit : QString();
    showTime();
}

void TransportBar::showTime()
{
    const double length = playback_.end() - playback_.start();
    const QSignalBlocker quiet(timeline_);
    if (!timeline_->isSliderDown())
        timeline_->setValue(
            length > 0 ? qRound((playback_.time() - playback_.start()) / length * timelinePositions) : 0);
    const double t = playback_.shownTime();
    const bool ordinary = std::abs(t) < 1000 && playback_.end() >= 0.5;
    clock_->setText(QString("t = %1 %2").arg(ordinary ? withDecimals(t, 2) : readable(t), unit_));
    if (!playback_.isPlaying()) // Or a screen reader would never stop talking.
        timeline_->setAccessibleDescription(clock_->text());
}

void TransportBar::showState()
{
    if (play_->property("playing") != playback_.isPlaying())
        play_->setIcon(iconOf(playback_.isPlaying() ? Icon::Pause : Icon::Play, theme_.accent));
    play_->setProperty("playing", playback_.isPlaying());
    if (speed_->findData(playback_.speed()) < 0)
        speed_->addItem(readable(playback_.speed()) + "×", playback_.speed());
    speed_->setCurrentIndex(speed_->findData(playback_.speed()));
    if (!timeline_->hasFocus())
        showTime();
}

} // namespace dtlab
