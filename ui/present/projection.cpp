#include "ui/present/projection.h"

#include "ui/present/lecturer_view.h"
#include "ui/present/room_view.h"
#include "ui/present/slide_picker.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QDialog>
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

} // namespace

Projection::Projection(Presentation& presentation, Ink& ink, Kit kit, double textSize, QString display)
    : kit_(std::move(kit)),
      textSize_(std::min(textSize, largestText)),
      display_(std::move(display)),
      presentation_(presentation),
      ink_(ink)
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
}

void Projection::hintAtKeys()
{
    if (!lecturer_)
        notify(say("→ next · Esc leave · ? all keys"));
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
    auto* slides = new RoomView(roomKit, presentation_);
    room_ = fill(screen, slides);
    coverWithInk(room_.get(), ink_);
    if (QScreen* own = otherThan(screen)) {
        auto* view = new LecturerView(kit_, presentation_, ink_, clock_, slides);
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
        connect(shortcut, &QShortcut::activated, this, [this, act] {
            delete notice_;
            typedNumber_.clear();
            act();
        });
    };
    const auto playback = [this]() -> Playback& { return presentation_.session().playback(); };
    on({Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down}, [this] { presentation_.forward(); });
    on({Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up}, [this] { presentation_.back(); });
    on({Qt::CTRL | Qt::Key_Right, Qt::CTRL | Qt::Key_PageDown},
       [this] { presentation_.goTo(presentation_.index() + 1); });
    on({Qt::CTRL | Qt::Key_Left, Qt::CTRL | Qt::Key_PageUp},
       [this] { presentation_.goTo(presentation_.index() - 1); });
    on({Qt::Key_B, Qt::Key_Period}, [this] { presentation_.setBlank(!presentation_.isBlank()); });
    on({Qt::Key_P}, [this] { ink_.toggle(Ink::Tool::Pen); });
    on({Qt::Key_L}, [this] { ink_.toggle(Ink::Tool::Pointer); });
    on({Qt::Key_E}, [this] { ink_.erase(); });
    on({Qt::Key_G}, [this] { pickSlide(); });
    on({Qt::Key_Question, Qt::Key_F1}, [this] { notify(presentationKeys()); });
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
    on({Qt::Key_Escape}, [this] {
        if (ink_.tool() == Ink::Tool::None)
            emit left();
        else
            ink_.toggle(ink_.tool());
    });
}

void Projection::resizeText(double factor)
{
    textSize_ = std::clamp(textSize_ * factor, 0.6, largestText);
    placing_.start();
}

void Projection::notify(const QString& text)
{
    delete notice_;
    if (room_)
        notice_ = showNotice(lecturer_ ? lecturer_.get() : room_.get(), text);
}

void Projection::pickSlide()
{
    if (!picker_)
        picker_ = makeSlidePicker(kit_, presentation_, lecturer_ ? lecturer_.get() : room_.get());
    picker_->open();
}

bool Projection::takeNumberKey(const QKeyEvent& event)
{
    if (!notice_) // A number that is no longer on show has been given up.
        typedNumber_.clear();
    if (event.key() >= Qt::Key_0 && event.key() <= Qt::Key_9) {
        typedNumber_ += QChar(event.key());
        notify(say("Enter goes to slide %1").arg(typedNumber_));
        return true;
    }
    if (typedNumber_.isEmpty() || (event.key() != Qt::Key_Return && event.key() != Qt::Key_Enter))
        return false;
    const int number = std::exchange(typedNumber_, {}).toInt();
    delete notice_;
    presentation_.goTo(number - 1);
    if (presentation_.index() != number - 1)
        notify(say("The slides go from 1 to %1.").arg(presentation_.talk().size()));
    return true;
}

bool Projection::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::KeyPress && takeNumberKey(*static_cast<QKeyEvent*>(event)))
        return true;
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
