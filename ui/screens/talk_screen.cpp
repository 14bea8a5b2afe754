#include "ui/screens/talk_screen.h"

#include "ui/document/undo_buttons.h"
#include "ui/slides/thumbnails.h"
#include "ui/talk/slide_preview.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QDropEvent>
#include <QImageReader>
#include <QMimeData>
#include <QShortcut>

namespace dtlab {
namespace {

QString pictureDragged(const QDropEvent& event)
{
    const QString path = event.mimeData()->urls().value(0).toLocalFile();
    return QImageReader::imageFormat(path).isEmpty() ? QString() : path;
}

} // namespace

TalkScreen::TalkScreen(Kit kit, TalkSession& session)
    : kit_(std::move(kit)),
      session_(session),
      thumbnails_(new Thumbnails(kit_, kit_.theme.px(150), true)),
      preview_(new SlidePreview(kit_, Talk(1))),
      problems_(makeParagraph({}, kit_.theme.font(13, QFont::Medium), "problem")),
      form_(new SlideForm(kit_.theme, session))
{
    setAcceptDrops(true);
    auto* left = new QWidget;
    left->setLayout(makeRow({makeStrip(), makeStage()}, 0));
    QWidget* right = makeSidePanel(form_);
    right->setMinimumWidth(kit_.theme.px(290));
    setPanes(left, right, 70, 30);

    pause_.setSingleShot(true);
    pause_.setInterval(200);
    connect(&pause_, &QTimer::timeout, this, &TalkScreen::refresh);
    connect(&session, &TalkSession::changed, this, [this] {
        remark_.clear();
        pause_.start();
    });
    connect(&session, &TalkSession::chosenChanged, this, &TalkScreen::refresh);
    connect(&session, &TalkSession::replaced, this, &TalkScreen::refresh);
    connect(&session, &TalkSession::changedOutside, this, [this](const QString& remark) {
        remark_ = remark;
        showProblems();
    });
    connect(kit_.typesetter, &Typesetter::ready, this, &TalkScreen::showProblems);
}

QWidget* TalkScreen::makeStrip()
{
    QPushButton* add = makeButton(say("New slide"));
    add->setShortcut(QKeySequence("Ctrl+M"));
    add->setToolTip(add->shortcut().toString(QKeySequence::NativeText));
    connect(add, &QPushButton::clicked, this, [this] {
        Node keys;
        keys.add("title", nodeOf(say("New slide").toStdString()));
        session_.insertAfter(keys);
        form_->focusTitle();
    });
    thumbnails_->setDragDropMode(QAbstractItemView::InternalMove);
    thumbnails_->setToolTip(say("Drag a slide to move it, or press %1↑ or %1↓.").arg(controlKey()));
    connect(thumbnails_, &QListWidget::currentRowChanged, &session_, &TalkSession::choose);
    connect(
        thumbnails_->model(), &QAbstractItemModel::rowsMoved, this,
        [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
            session_.choose(from);
            session_.moveTo(before > from ? before - 1 : before);
        },
        Qt::QueuedConnection);
    const auto onKey = [this](const QKeySequence& keys, const std::function<void()>& act) {
        new QShortcut(keys, thumbnails_, this, act, Qt::WidgetShortcut);
    };
    onKey(Qt::CTRL | Qt::Key_Up, [this] { session_.moveTo(session_.chosen() - 1); });
    onKey(Qt::CTRL | Qt::Key_Down, [this] { session_.moveTo(session_.chosen() + 1); });
    onKey(QKeySequence::Delete, [this] { session_.remove(); });

    auto* strip = new QWidget;
    strip->setFixedWidth(thumbnails_->iconSize().width() + 38);
    QVBoxLayout* column = makeColumn(strip, {}, 0);
    QHBoxLayout* top = makeRow({add});
    top->setContentsMargins(10, 6, 10, 0);
    column->addLayout(top);
    column->addWidget(thumbnails_);
    return strip;
}

QWidget* TalkScreen::makeStage()
{
    const Theme& theme = kit_.theme;
    const UndoButtons history = makeUndoButtons(theme, session_);
    QToolButton* duplicate =
        makeIconButton(theme, Icon::Copy, say("Duplicate the slide"), QKeySequence("Ctrl+D"));
    QToolButton* remove = makeIconButton(theme, Icon::Bin, say("Delete the slide"));
    QPushButton* handOut = makeButton(say("Hand out…"));
    QPushButton* present = makeButton(say("Present from here"), "primary");
    QToolButton* start = makeIconButton(theme, Icon::Restart, say("To the start of the slide"));
    QToolButton* back = makeIconButton(theme, Icon::Left, say("One press back"), Qt::Key_PageUp);
    QToolButton* on = makeIconButton(theme, Icon::Right, say("One press on"), Qt::Key_PageDown);
    QComboBox* shape = makeCombo(say("Projector"), {"16:9", "4:3"});
    connect(duplicate, &QToolButton::clicked, &session_, &TalkSession::duplicate);
    connect(remove, &QToolButton::clicked, &session_, &TalkSession::remove);
    connect(handOut, &QPushButton::clicked, this, &TalkScreen::handoutRequested);
    connect(present, &QPushButton::clicked, this, &TalkScreen::presentRequested);

    Presentation& shown = preview_->presentation();
    const auto clicker = [this, &shown](void (Presentation::*press)()) {
        return [this, &shown, press] {
            (shown.*press)();
            session_.choose(shown.slide().source);
        };
    };
    connect(start, &QToolButton::clicked, this, [&shown] { shown.goTo(shown.index()); });
    connect(back, &QToolButton::clicked, this, clicker(&Presentation::back));
    connect(on, &QToolButton::clicked, this, clicker(&Presentation::forward));
    const auto project = [this](int index) {
        preview_->setProjector(index == 0 ? QSize(1280, 720) : QSize(1024, 768));
    };
    connect(shape, &QComboBox::activated, this, project);
    project(0);

    auto* stage = new QWidget;
    QVBoxLayout* column = makeColumn(stage, {10, 6, 10, 8}, 6);
    column->addLayout(makeRow({history.undo, history.redo, duplicate, remove, nullptr, handOut, present}, 4));
    column->addWidget(preview_, 1);
    column->addWidget(problems_);
    column->addLayout(makeRow(
        {start, back, on, makeLabel(say("Try the clicker"), theme.font(12), "quiet"), nullptr, shape}, 4));
    return stage;
}

void TalkScreen::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void TalkScreen::refresh()
{
    pause_.stop();
    if (!isVisible())
        return;
    std::vector<Thumbnails::Entry> entries;
    for (std::size_t number = 1; std::ssize(entries) < session_.count();) {
        const Talk slides = session_.slidesOf(static_cast<int>(entries.size())).value_or(Talk());
        const std::size_t last = number + std::max<std::size_t>(slides.size(), 1) - 1;
        const QString heading =
            QString::fromStdString(slides.empty() ? "" : slides.front().heading(currentLanguage()));
        entries.push_back({QString::number(number) + (last > number ? QString("–%1").arg(last) : QString()) +
                               " · " + heading,
                           slides.empty() ? std::nullopt : std::optional(slides.front())});
        number = last + 1;
    }
    thumbnails_->setEntries(std::move(entries));
    thumbnails_->setCurrentRow(session_.chosen());

    Presentation& shown = preview_->presentation();
    const Talk talk = session_.allSlides();
    if (const int index = shownSlide();
        index != shown.index() || !std::ranges::equal(talk, shown.talk(), &Slide::looksLike))
        shown.showWhole(talk, index);
    showProblems();
}

void TalkScreen::showProblems()
{
    if (!isVisible())
        return;
    const Result<Talk> slides = session_.slidesOf(session_.chosen());
    const std::optional<std::vector<Message>> found =
        slides ? problemsOf(slides->front(), kit_) : std::vector{slides.error()};
    if (!found)
        return;
    QStringList lines = remark_.isEmpty() ? QStringList() : QStringList(remark_);
    // One that is scrolled out of sight would otherwise go unnoticed until the lecture.
    if (const Result<Talk> whole = session_.talk(); slides && !whole)
        lines.append("⚠ " + worded(whole.error()));
    for (const Message& problem : *found)
        lines.append("⚠ " + worded(problem));
    problems_->setText(lines.mid(0, 3).join('\n'));
    problems_->setAccessibleName(problems_->text());
    problems_->setVisible(!lines.isEmpty());
}

Playback& TalkScreen::playback()
{
    return preview_->presentation().session().playback();
}

Result<Experiment> TalkScreen::experiment() const
{
    Presentation& shown = preview_->presentation();
    if (!shown.isLive())
        return failure(phrase("This slide has no experiment."));
    return shown.session().experiment();
}

int TalkScreen::shownSlide() const
{
    const Talk talk = session_.allSlides();
    const int index = preview_->presentation().index();
    // The preview stays at its step, where the chosen entry has several. The clicker may have led there.
    if (index < std::ssize(talk) && talk[index].source == session_.chosen())
        return index;
    return static_cast<int>(std::ranges::find(talk, session_.chosen(), &Slide::source) - talk.begin());
}

void TalkScreen::showSlide(int index)
{
    if (const Talk talk = session_.allSlides(); index < std::ssize(talk)) {
        preview_->presentation().showWhole(talk, index);
        session_.choose(talk[index].source);
    }
}

void TalkScreen::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!pictureDragged(*event).isEmpty());
}

void TalkScreen::dropEvent(QDropEvent* event)
{
    session_.setPicture(pictureDragged(*event));
}

} // namespace dtlab
