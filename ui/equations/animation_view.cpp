#include "ui/equations/animation_view.h"

#include "core/catalogue/catalogue.h"
#include "core/charts/framing.h"
#include "ui/equations/figurine.h"
#include "ui/text/language.h"

#include <QMouseEvent>
#include <QTimer>

#include <algorithm>

namespace dtlab {
namespace {

constexpr std::size_t mostCopies = 8;
constexpr double animationPadding = 7;

/// The room that the true motion needs, and some for methods that overshoot it.
QRectF worldOf(const Study& study)
{
    const Animation::Kind kind = study.plan.animation.kind;
    Range x = extentOf(study.paths, &Point::x).value_or(Range{-1, 1});
    Range y = extentOf(study.paths, &Point::y).value_or(Range{-1, 1});
    if (kind == Animation::Kind::Rods) {
        double reach = 0;
        for (const Series& path : study.paths)
            for (const Point& point : path.points)
                reach = std::fmax(reach, std::hypot(point.x, point.y));
        x = y = {-reach, reach};
    } else if (kind == Animation::Kind::Spring || kind == Animation::Kind::Level ||
               kind == Animation::Kind::Orbit) {
        x = {std::min(x.min, 0.0), std::max(x.max, 0.0)};
    }
    const double margin = kind == Animation::Kind::Spring ? 0.6 : kind == Animation::Kind::Rods ? 0 : 0.1;
    x = padded(x, margin);
    y = padded(y, margin);
    return {x.min, y.min, x.span(), y.span()};
}

} // namespace

AnimationView::AnimationView(Theme theme) : theme_(std::move(theme))
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setAccessibleName(say("Animation"));
}

void AnimationView::setStudy(std::shared_ptr<const Study> study)
{
    catchingUp_.finish();
    study_ = std::move(study);
    const Plan& plan = study_->plan;
    puppets_.clear();
    for (const Trial& trial : std::span(plan.trials).first(std::min(plan.trials.size(), mostCopies)))
        puppets_.emplace_back(plan, trial);

    // Fine enough that no eye could tell it from the true solution.
    Schedule fine = plan.schedule;
    fine.tolerance = 1e-11;
    truth_.emplace(plan, Trial{shippedMethod("dormand-prince").value(), plan.system, fine});
    if (!pulledCopy_) // Or the mass would slide from under the pointer.
        world_ = worldOf(*study_);
    updateGeometry();
    update();
    QMetaObject::invokeMethod(
        this, [this] { startCatchingUp(); }, Qt::QueuedConnection); // Once its time is set.
}

/// New puppets must run up to the time on show. Another thread does that while this one lays out the charts.
void AnimationView::startCatchingUp()
{
    if (!isVisible())
        return;
    catchingUp_.start([this, time = time_] {
        for (Puppet& puppet : puppets_)
            puppet.moveTo(time);
        if (truth_ && time <= study_->truthKnownFor)
            truth_->moveTo(time);
    });
}

void AnimationView::setTime(double time)
{
    time_ = time;
    update();
}

void AnimationView::setReach(const std::optional<QRectF>& reach)
{
    if (std::exchange(reach_, reach) == reach)
        return;
    setCursor(reach ? Qt::OpenHandCursor : Qt::ArrowCursor);
    updateGeometry();
    update();
}

QRectF AnimationView::shownWorld() const
{
    if (!reach_ || reach_->width() == 0)
        return world_;
    const double furthest = 1.1 * std::max(std::abs(reach_->left()), std::abs(reach_->right()));
    return Figurine::liesFlat(study_->plan.animation.kind)
               ? QRectF(-furthest, world_.top(), 2 * furthest, world_.height())
               : world_;
}

void AnimationView::mousePressEvent(QMouseEvent* event)
{
    const auto cell =
        std::ranges::find_if(cells_, [&](const QRectF& each) { return each.contains(event->position()); });
    pulledCopy_ =
        reach_ && cell != cells_.end() ? std::optional<std::size_t>(cell - cells_.begin()) : std::nullopt;
    pull(*event, false);
}

void AnimationView::mouseMoveEvent(QMouseEvent* event)
{
    pull(*event, false);
}

void AnimationView::mouseReleaseEvent(QMouseEvent* event)
{
    pull(*event, true);
    pulledCopy_.reset();
    update();
}

void AnimationView::pull(const QMouseEvent& event, bool isReleased)
{
    if (pulledCopy_ && *pulledCopy_ < toWorld_.size())
        emit pulled(toWorld_[*pulledCopy_].map(event.position()), isReleased);
}

int AnimationView::copies() const
{
    return std::max(1, static_cast<int>(puppets_.size()));
}

QSize AnimationView::sizeHint() const
{
    const bool flat = !study_ || Figurine::liesFlat(study_->plan.animation.kind);
    return {300, theme_.px(2 * animationPadding +
                           (flat ? std::max(reach_ ? 84.0 : 52.0, std::min(26.0 * copies(), 120.0)) : 120))};
}

std::pair<QRectF, QRectF> AnimationView::placeOf(int index, double nameWidth) const
{
    const QRectF room = QRectF(rect()).marginsRemoved(QMarginsF(2, 1, 2, 1) * animationPadding * theme_.zoom);
    if (Figurine::liesFlat(study_->plan.animation.kind)) {
        const QRectF row(room.left(), room.top() + room.height() * index / copies(), room.width(),
                         room.height() / copies());
        return {{row.topLeft(), QSizeF(nameWidth, row.height())}, row.adjusted(nameWidth + 14, 0, 0, 0)};
    }
    const QRectF column(room.left() + room.width() * index / copies(), room.top(), room.width() / copies(),
                        room.height());
    const double name = 18 * theme_.zoom;
    return {column.adjusted(2, column.height() - name, -2, 0), column.adjusted(3, 0, -3, -name)};
}

void AnimationView::paintEvent(QPaintEvent* /*event*/)
{
    catchingUp_.finish();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme_.panel);
    painter.drawRoundedRect(rect(), 9, 9);
    if (!study_ || !truth_)
        return;

    const Plan& plan = study_->plan;
    const bool flat = Figurine::liesFlat(plan.animation.kind);
    painter.setFont(theme_.font(flat && copies() <= 6 ? 13 : 12, QFont::Medium));
    const QFontMetricsF metrics(painter.font());
    const auto nameOf = [&](int i) {
        return worded(puppets_.empty() ? study_->paths[0].label : plan.trials[i].label);
    };
    double nameWidth = 0;
    for (int i = 0; i < copies(); ++i)
        nameWidth = std::clamp(metrics.horizontalAdvance(nameOf(i)) + 2, nameWidth,
                               std::max(nameWidth, 0.35 * width()));

    const bool truthKnown = time_ <= study_->truthKnownFor;
    const bool truthArrived = !truthKnown || truth_->moveTo(time_);
    bool allArrived = truthArrived;
    cells_.clear();
    toWorld_.clear();
    for (int i = 0;
         i < std::min(copies(), std::max(1, static_cast<int>(plan.trials.size() - study_->hidden))); ++i) {
        const auto [name, cell] = placeOf(i, nameWidth);
        const QColor colour = puppets_.empty() ? theme_.accent : theme_.styleOf(lookOf(plan, i)).colour;
        Puppet& puppet = puppets_.empty() ? *truth_ : puppets_[i];
        const bool arrived = puppet.moveTo(time_);
        allArrived = allArrived && arrived;
        painter.setPen(mixed(colour, theme_.ink, 0.15));
        painter.drawText(name, flat ? Qt::AlignVCenter : Qt::AlignCenter,
                         metrics.elidedText(nameOf(i), Qt::ElideRight, name.width()));

        Figurine figurine(painter, theme_, plan.animation.kind, cell, shownWorld());
        cells_.push_back(cell);
        toWorld_.push_back(figurine.toWorld());
        figurine.paintScenery(study_->paths);
        if (!puppets_.empty() && truthKnown && truthArrived && plan.trials[i].system == plan.system)
            figurine.paintGhost(truth_->pose());
        if (arrived)
            figurine.paintBody(puppet.pose(), puppet.tail(), puppet.hasStopped() ? theme_.faint : colour);
    }
    if (reach_ && !pulledCopy_) {
        painter.setFont(theme_.font(12));
        painter.setPen(theme_.quiet);
        painter.drawText(rect().adjusted(0, 0, -10, -4), Qt::AlignRight | Qt::AlignBottom,
                         say("Drag the mass, and let go"));
    }
    if (!allArrived)
        QTimer::singleShot(0, this, [this] { update(); });
}

} // namespace dtlab
