#include "ui/present/projection.h"

#include "ui/present/lecturer_view.h"
#include "ui/present/room_view.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QScreen>
#include <QShortcut>
#include <QVBoxLayout>

#include <algorithm>

namespace dtlab {
namespace {

/// Beyond this, three charts and a question no longer fit.
constexpr double largestText = 1.25;

/// Type takes the same share of any screen: the ticks' is a forty-eighth of its height, on a wide one.
Theme themeForRoom(const Theme& chosen, QSize screen, double textSize)
{
    Theme theme = chosen.dark ? chosen : themeNamed("projector").value();
    theme.zoom = textSize * std::min(screen.height() / 576.0, screen.width() / 800.0);
    return theme;
}

} // namespace

Projection::Projection(Talk talk, int first, Kit kit, double textSize, QString display)
    : kit_(std::move(kit)),
      textSize_(std::min(textSize, largestText)),
      display_(std::move(display)),
      presentation_(std::move(talk), first)
{
    // Plugging in a projector brings several changes in a row.
    placing_.setSingleShot(true);
    placing_.setInterval(50);
    const auto placeSoon = [this] { placing_.start(); };
    const auto watch = [this, placeSoon](QScreen* screen) {
        connect(screen, &QScreen::geometryChanged, this, placeSoon);
    };
    connect(&placing_, &QTimer::timeout, this, &Projection::place);
    connect(qApp, &QGuiApplication::screenAdded, this, watch);
    connect(qApp, &QGuiApplication::screenAdded, this, placeSoon);
    connect(qApp, &QGuiApplication::screenRemoved, this, placeSoon);
    std::ranges::for_each(QGuiApplication::screens(), watch);
    clock_.start();
    place();
    if (!lecturer_)
        showKeysBriefly();
}

Projection::~Projection()
{
    room_.reset();
    lecturer_.reset();
}

QScreen* Projection::roomScreen() const
{
    for (QScreen* screen : QGuiApplication::screens())
        if (screen->name() == display_)
            return screen;
    QScreen* second = otherThan(QGuiApplication::primaryScreen());
    return second ? second : QGuiApplication::primaryScreen();
}

/// One that mirrors it does not count: the room would see the answers.
QScreen* Projection::otherThan(const QScreen* screen) const
{
    for (QScreen* other : QGuiApplication::screens())
        if (screen && !other->geometry().intersects(screen->geometry()))
            return other;
    return nullptr;
}

void Projection::place()
{
    QScreen* screen = roomScreen();
    if (!screen)
        return;
    room_.reset();
    lecturer_.reset();
    const Kit roomKit{themeForRoom(kit_.theme, screen->size(), textSize_), kit_.typesetter};
    applyTheme(roomKit.theme);
    room_ = fill(screen, new RoomView(roomKit, presentation_));
    if (QScreen* own = otherThan(screen)) {
        auto* view = new LecturerView(kit_, presentation_, clock_);
        view->setStyleSheet(styleSheetOf(kit_.theme));
        lecturer_ = fill(own, view);
    }
}

std::unique_ptr<QWidget> Projection::fill(QScreen* screen, QWidget* view)
{
    // The view has no say in the size: the screen is what there is.
    auto window = std::make_unique<QWidget>();
    QVBoxLayout* column = makeColumn(window.get(), {}, 0);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(view);
    window->setWindowTitle(say("Present") + " – dtlab");
    window->setWindowIcon(QIcon(":/resources/dtlab.svg"));
    window->setFocusPolicy(Qt::ClickFocus);
    window->installEventFilter(this);
    addKeys(window.get());
    window->setScreen(screen);
    window->setGeometry(screen->geometry());
    window->showFullScreen();
    window->activateWindow();
    window->setFocus();
    return window;
}

void Projection::addKeys(QWidget* window)
{
    const auto on = [&](const QList<QKeySequence>& keys, const std::function<void()>& act) {
        auto* shortcut = new QShortcut(window);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, this, act);
    };
    const auto playback = [this]() -> Playback& { return presentation_.session().playback(); };
    on({Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down}, [this] { presentation_.forward(); });
    on({Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up}, [this] { presentation_.back(); });
    on({Qt::CTRL | Qt::Key_Right, Qt::CTRL | Qt::Key_PageDown}, [this] { presentation_.skip(1); });
    on({Qt::CTRL | Qt::Key_Left, Qt::CTRL | Qt::Key_PageUp}, [this] { presentation_.skip(-1); });
    on({Qt::Key_B, Qt::Key_Period}, [this] { presentation_.setBlank(!presentation_.isBlank()); });
    on({Qt::Key_A}, [this] { presentation_.showAllCurves(); });
    // A clicker's play button sends F5 and Esc in turn, or Shift+F5.
    on({Qt::Key_Space, Qt::Key_F5, Qt::SHIFT | Qt::Key_F5}, [playback] { playback().toggle(); });
    on({Qt::Key_Home}, [playback] { playback().restart(); });
    on({Qt::Key_End}, [playback] { playback().seek(playback().end()); });
    on({Qt::SHIFT | Qt::Key_Right}, [playback] { playback().stepBy(1); });
    on({Qt::SHIFT | Qt::Key_Left}, [playback] { playback().stepBy(-1); });
    on({Qt::Key_Plus, Qt::Key_Equal}, [this] { resizeText(1.1); });
    on({Qt::Key_Minus}, [this] { resizeText(1 / 1.1); });
    on({Qt::Key_S}, [this] {
        if (const QScreen* other = otherThan(roomScreen())) {
            display_ = other->name();
            placing_.start();
        }
    });
    on({Qt::Key_Escape}, [this] { emit left(); });
}

void Projection::resizeText(double factor)
{
    textSize_ = std::clamp(textSize_ * factor, 0.6, largestText);
    placing_.start();
}

void Projection::showKeysBriefly()
{
    if (!room_)
        return;
    QLabel* keys = showNotice(room_.get(), presentationKeys());
    for (QShortcut* key : room_->findChildren<QShortcut*>())
        connect(key, &QShortcut::activated, keys, &QWidget::hide);
}

bool Projection::eventFilter(QObject* watched, QEvent* event)
{
    // Space plays, wherever the focus is, so here Enter presses a button.
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if ((key == Qt::Key_Return || key == Qt::Key_Enter) && pressFocusedButton())
            return true;
    }
    if (event->type() != QEvent::Close)
        return QObject::eventFilter(watched, event);
    event->ignore();
    emit left();
    return true;
}

} // namespace dtlab
