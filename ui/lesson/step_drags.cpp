#include "ui/lesson/step_drags.h"

#include "core/base/text.h"
#include "ui/equations/animation_view.h"
#include "ui/equations/equation_pane.h"
#include "ui/text/numbers.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Null where that coordinate is no slider.
const Control* sliderOf(const LessonSession& session, const Drag& drag, int axis)
{
    const Control* control = session.step().setup.control(drag.coordinates[axis]);
    return control && control->kind == Control::Kind::Slider ? control : nullptr;
}

Point slidersAt(const LessonSession& session, const Drag& drag)
{
    const auto along = [&](int axis) {
        const Control* slider = sliderOf(session, drag, axis);
        return slider ? readNumber(slider->positionIn(session.inputs())).value_or(0) : 0;
    };
    return {along(0), along(1)};
}

void moveSliders(LessonSession& session, const Drag& drag, const Point& to, EquationSession::Then then)
{
    Inputs moved;
    for (const int axis : {0, 1}) {
        if (const Control* slider = sliderOf(session, drag, axis)) {
            const double value =
                snapped(axis == 0 ? to.x : to.y, slider->whole ? 1 : slider->range.span() / 300);
            moved[slider->name] = exactText(
                std::clamp(slider->whole ? std::round(value) : value, slider->range.min, slider->range.max));
        }
    }
    if (!session.awaitsAnswer() && !to.isGap())
        std::ignore = session.setInputs(moved, then); // Where it cannot run so, it just does not follow.
}

const Drag* dragOf(const LessonSession& session, const auto& isIt)
{
    const std::vector<Drag>& drags = session.step().drawings.drags;
    const auto found = std::ranges::find_if(drags, isIt);
    return found == drags.end() ? nullptr : &*found;
}

} // namespace

void connectDrags(LessonSession& session, EquationPane& pane, QObject* owner)
{
    QObject::connect(&pane.charts(), &ChartGrid::handleMoved, owner,
                     [&session](const Chart& chart, const Point& to) {
                         const auto isOnChart = [&](const Drag& drag) {
                             return drag.target == Drag::Target::Chart &&
                                    drag.chart.value_or(ChartKind::Step) == chart.kind;
                         };
                         if (const Drag* drag = dragOf(session, isOnChart))
                             moveSliders(session, *drag, to, EquationSession::Then::ShowAll);
                     });

    const auto pulled = [&session] {
        return dragOf(session, [](const Drag& drag) { return drag.target == Drag::Target::Animation; });
    };
    QObject::connect(
        &pane.animation(), &AnimationView::pulled, owner, [&session, pulled](QPointF to, bool isReleased) {
            if (const Drag* drag = pulled())
                moveSliders(session, *drag, {to.x(), to.y()},
                            isReleased ? EquationSession::Then::Play : EquationSession::Then::HoldAtStart);
        });
    const auto offer = [&session, &pane, pulled] {
        const Drag* drag = session.awaitsAnswer() ? nullptr : pulled();
        const auto rangeAlong = [&](int axis) {
            return sliderOf(session, *drag, axis) ? sliderOf(session, *drag, axis)->range : Range{0, 0};
        };
        pane.animation().setReach(drag ? std::optional(QRectF(rangeAlong(0).min, rangeAlong(1).min,
                                                              rangeAlong(0).span(), rangeAlong(1).span()))
                                       : std::nullopt);
    };
    QObject::connect(&session, &LessonSession::stepChanged, owner, offer);
    QObject::connect(&session, &LessonSession::progressed, owner, offer);
    offer();
}

void connectObjectDrags(LessonSession& session, QObject* owner)
{
    QObject::connect(&session.scene(), &SceneSession::placed, owner,
                     [&session, from = Point()](int object, const Vec3& by, bool starts) mutable {
                         const Drag* drag = dragOf(session, [&](const Drag& each) {
                             return each.target == Drag::Target::Object && each.object == object;
                         });
                         if (drag && starts)
                             from = slidersAt(session, *drag);
                         if (drag && !by.isZero(0))
                             moveSliders(session, *drag, {from.x + by.x(), from.y + by.y()},
                                         EquationSession::Then::ShowAll);
                     });
}

} // namespace dtlab
