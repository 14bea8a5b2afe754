#include "ui/present/lecturer_view.h"

#include "lessons/model/transcript.h"
#include "ui/lesson/step_card.h"
#include "ui/lesson/step_pane.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QPointer>
#include <QScrollArea>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace dtlab {
namespace {

QString headingOf(const Slide& slide)
{
    return QString::fromStdString(slide.heading(currentLanguage()));
}

QWidget* makeNotes(const Kit& kit, const Slide& slide, const std::vector<Passage>& passages)
{
    auto* notes = new QWidget;
    QVBoxLayout* column = makeColumn(notes, {20, 14, 18, 14}, 10);
    column->addWidget(new ProseView(kit, 22, "**" + markdownOfWords(headingOf(slide).toStdString()) + "**"));
    if (!slide.notes.empty())
        column->addWidget(makeParagraph(worded(slide.notes), kit.theme.font(15, QFont::DemiBold), "quiet"));
    const SlideText own = ownTextOf(slide, currentLanguage());
    for (const SlidePart& part : own.partsAfter(own.presses)) {
        auto* prose =
            new ProseView(kit, 15, (part.mark == SlidePart::Mark::Right ? "✓ " : "") + part.markdown);
        prose->setValues(part.values);
        column->addWidget(prose);
    }
    for (const Passage& passage : passages) {
        if (passage.kind == Block::Kind::Source)
            continue;
        auto* prose = new ProseView(kit, 15, passage.markdown);
        prose->setValues(passage.values);
        if (passage.kind == Block::Kind::Text) {
            column->addWidget(prose);
        } else {
            QFrame* card = makeCard("tinted");
            headCard(card, kit.theme, passage.kind)->addWidget(prose);
            column->addWidget(card);
        }
    }
    column->addStretch();
    return notes;
}

/// The room's view in small, several times a second, with the ink over it.
class RoomMirror : public QWidget {
public:
    RoomMirror(QWidget* room, Ink& ink) : room_(room), picture_(new QLabel(this))
    {
        picture_->setScaledContents(true);
        coverWithInk(picture_, ink);
        auto* ticker = new QTimer(this);
        connect(ticker, &QTimer::timeout, this, &RoomMirror::copyRoom);
        ticker->start(120);
    }

private:
    void copyRoom()
    {
        if (!isVisible() || !room_)
            return;
        picture_->resize(room_->size().scaled(size() - QSize(24, 24), Qt::KeepAspectRatio));
        picture_->move(rect().center() - picture_->rect().center());
        picture_->setPixmap(room_->grab());
    }

    QPointer<QWidget> room_;
    QLabel* picture_;
};

} // namespace

QString presentationKeys()
{
    return say("PageDown or → next · PageUp or ← back · %1→ next slide · G go to a slide · P pen · L pointer · E erase · A all curves · Space play · Home, End start or end of the run · B blank · + − text size · S swap screens · Esc leave")
        .arg(controlKey());
}

LecturerView::LecturerView(Kit kit, Presentation& presentation, Ink& ink, const QElapsedTimer& clock,
                           QWidget* room)
    : kit_(std::move(kit)),
      presentation_(presentation),
      notes_(makeSidePanel(new QWidget)),
      next_(makeParagraph({}, kit_.theme.font(16, QFont::DemiBold)))
{
    QLabel* time = makeLabel({}, kit_.theme.font(20, QFont::Bold));
    auto* ticker = new QTimer(this);
    const auto showTime = [time, &clock] { time->setText(say("%1 min").arg(clock.elapsed() / 60'000)); };
    connect(ticker, &QTimer::timeout, time, showTime);
    ticker->start(5000);
    showTime();

    auto* foot = new QWidget;
    foot->setObjectName("footer");
    QVBoxLayout* lines = makeColumn(foot, {20, 8, 20, 8}, 2);
    QHBoxLayout* status = makeRow({next_, time});
    status->setStretch(0, 1);
    lines->addLayout(status);
    lines->addWidget(makeParagraph(presentationKeys(), kit_.theme.font(12), "quiet"));
    notes_->setAccessibleName(say("Lesson text"));

    QVBoxLayout* column = makeColumn(this, {}, 0);
    auto* stage = new QStackedWidget;
    stage->addWidget(new RoomMirror(room, ink));
    if (presentation.hasSession())
        stage->addWidget(new StepPane(kit_, presentation.session(), true));
    const auto showStage = [stage, &presentation, &ink] {
        stage->setCurrentIndex(presentation.isLive() && ink.tool() == Ink::Tool::None ? 1 : 0);
    };
    connect(&ink, &Ink::changed, stage, showStage);
    showStage();
    column->addWidget(makePanes(notes_, stage, 42, 58), 1);
    column->addWidget(foot);
    connect(&presentation, &Presentation::moved, this, &LecturerView::showNotes);
    connect(&presentation, &Presentation::moved, this, &LecturerView::showNext);
    showNotes();
    showNext();
}

void LecturerView::showNotes()
{
    if (std::exchange(notedSlide_, presentation_.index()) == presentation_.index())
        return;
    const Slide& slide = presentation_.slide();
    notes_->setWidget(makeNotes(kit_, slide, {}));
    measuring_.cancel();
    if (!slide.lesson)
        return;
    // The dictionary may be read from any thread.
    measuring_.start([this, step = slide.lesson->steps[slide.step],
                      page = slide.lesson->page(slide.step, currentLanguage()),
                      reveal = slide.lesson->hasSolutions ? Reveal::Solutions : Reveal::Answers,
                      translator = currentTranslator()](const Progress& progress) -> std::function<void()> {
        return [this, passages = transcriptOf(step, page, reveal, translator, progress)] {
            notes_->setWidget(
                makeNotes(kit_, presentation_.slide(), passages.value_or(std::vector<Passage>())));
        };
    });
}

void LecturerView::showNext()
{
    const LessonSession& session = presentation_.session();
    QString next = say("This is the end.");
    if (presentation_.isBlank())
        next = say("The room sees a black screen.");
    else if (presentation_.next() == Presentation::Next::Curve)
        next = session.experiment().isScene()
                   ? say("Next: the scene plays")
                   : say("Next: curve %1 of %2").arg(session.curvesShown() + 1).arg(session.curveCount());
    else if (presentation_.next() == Presentation::Next::Text)
        next = say("Next: more of the text");
    else if (presentation_.next() == Presentation::Next::End)
        next = say("Next: the end");
    else if (presentation_.next() == Presentation::Next::Line)
        next = say("Next: line %1 of the derivation").arg(session.linesShown() + 1);
    else if (presentation_.next() == Presentation::Next::Answer)
        next = say("Next: the answer");
    else if (presentation_.next() == Presentation::Next::Slide)
        next = say("Next: %1").arg(headingOf(presentation_.talk()[presentation_.index() + 1]));
    next_->setText(QString("%1 / %2\u2003").arg(presentation_.index() + 1).arg(presentation_.talk().size()) +
                   next);
    next_->setAccessibleName(next_->text());
}

} // namespace dtlab
