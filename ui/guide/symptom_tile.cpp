#include "ui/guide/symptom_tile.h"

#include <QPainter>
#include <QPainterPath>

namespace dtlab {

SymptomTile::SymptomTile(const Theme& theme, const LessonStep& picture, const QString& name)
    : theme_(theme),
      subject_(std::get<SceneSubject>(picture.experiment.subject)),
      speed_(picture.speed),
      start_(SceneRun::of(subject_).value()),
      run_(start_),
      view_(framed(subject_.view, start_.world())),
      renderer_(theme)
{
    setAccessibleName(name);
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setMinimumSize(130, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    frames_.setInterval(33);
    connect(&frames_, &QTimer::timeout, this, &SymptomTile::catchUp);
}

void SymptomTile::showEvent(QShowEvent* /*event*/)
{
    run_ = start_;
    clock_.start();
    frames_.start();
}

void SymptomTile::hideEvent(QHideEvent* /*event*/)
{
    frames_.stop();
}

void SymptomTile::catchUp()
{
    // On a slow machine it falls behind rather than hold up the window.
    constexpr int mostSteps = 12;
    const double wanted = speed_ * static_cast<double>(clock_.elapsed()) / 1000;
    for (int i = 0; i < mostSteps && run_.time() < wanted; ++i) {
        if (!run_.advance()) {
            run_ = start_;
            clock_.start();
            break;
        }
    }
    update();
}

void SymptomTile::paintEvent(QPaintEvent* /*event*/)
{
    const QRect picture = rect().adjusted(0, 0, 0, -theme_.px(32));
    const QRectF frame = QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5);
    // The cameras are set for a wide picture. In a narrower one, they step back.
    constexpr double wide = 1.76;
    View view = view_;
    view.distance *= std::clamp(wide * picture.height() / picture.width(), 1.0, 2.0);
    QPainter painter(this);
    painter.fillRect(rect(), isChecked() || underMouse() ? theme_.tint : theme_.panel);
    painter.drawImage(picture,
                      renderer_.render(run_.world(), subject_.scene, view,
                                       picture.size() * devicePixelRatio(), SceneRenderer::Quality::Moving));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme_.font(15, QFont::DemiBold));
    painter.setPen(theme_.ink);
    painter.drawText(rect().adjusted(0, picture.height(), 0, -2), Qt::AlignCenter, accessibleName());

    QPainterPath corners;
    corners.addRect(rect());
    corners.addRoundedRect(frame, 9, 9);
    painter.fillPath(corners, theme_.page);
    const bool tabbedTo = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    painter.setPen(tabbedTo      ? QPen(theme_.ink, 2.5)
                   : isChecked() ? QPen(theme_.accent, 2.5)
                                 : QPen(theme_.line));
    painter.drawRoundedRect(frame, 9, 9);
}

} // namespace dtlab
