#include "ui/scene/microscope_pane.h"

#include "ui/charts/chart_view.h"
#include "ui/scene/closeup_view.h"
#include "ui/scene/microscope_bars.h"
#include "ui/scene/render/working_sheet.h"
#include "ui/text/language.h"
#include "ui/text/source_view.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QPainter>

namespace dtlab {
namespace {

/// A WorkingSheet, made a little smaller if that lets all of it be seen. The last one fades while the next is
/// being typeset, rather than blink.
class WorkingView : public QWidget {
public:
    explicit WorkingView(Kit kit) : kit_(std::move(kit))
    {
        setAccessibleName(say("Formula"));
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        connect(kit_.typesetter, &Typesetter::ready, this, [this] { update(); });
    }

    void show(const Closeup* closeup, bool showsResults)
    {
        next_ = closeup ? std::make_unique<WorkingSheet>(kit_, *closeup, showsResults) : nullptr;
        if (!next_ || !showsResults)
            shown_.reset();
        setAccessibleDescription(next_ ? next_->plainText() : QString());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (next_ && next_->isReady())
            shown_ = std::move(next_);
        if (!shown_)
            return;
        QPainter painter(this);
        painter.setOpacity(next_ ? 0.4 : 1);
        shown_->paintInside(painter, size());
    }

private:
    Kit kit_;
    std::unique_ptr<WorkingSheet> shown_;
    std::unique_ptr<WorkingSheet> next_;
};

class MicroscopePane : public QWidget {
public:
    MicroscopePane(const Kit& kit, SceneSession& session)
        : theme_(kit.theme),
          player_(session.player()),
          microscope_(session.microscope()),
          stages_(makeStageBar(theme_, microscope_)),
          title_(makeLabel({}, theme_.font(15, QFont::Bold))),
          place_(makeLabel({}, theme_.font(13), "quiet")),
          worlds_(makeCombo(say("Which world"))),
          parting_(makeButton(say("First difference"))),
          flat_(makeToggle(say("Flat"), "chip")),
          sourceToggle_(makeToggle(say("Source"), "chip")),
          remark_(makeParagraph({}, theme_.font(13), "problem")),
          working_(new WorkingView(kit)),
          residuals_(new ChartView(kit, {})),
          source_(makePage(new QWidget))
    {
        for (QToolButton* toggle : {flat_, sourceToggle_})
            toggle->setFont(theme_.font(12));
        for (QWidget* small : std::initializer_list<QWidget*>{worlds_, parting_}) {
            small->setFont(theme_.font(12));
            small->setStyleSheet("padding: 3px 6px");
        }
        flat_->setToolTip(say("A drawing from the side, with no perspective"));
        parting_->setToolTip(
            say("Go to the first stage at which the broken world differs from the correct one"));
        place_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        source_->setAccessibleName(say("Source code"));
        QHBoxLayout* head = makeRow({title_, place_, worlds_, parting_, flat_, sourceToggle_}, theme_.px(8));
        head->setStretch(1, 1);

        auto* beside = new QWidget;
        QVBoxLayout* right = makeColumn(beside, {}, 0);
        right->addWidget(working_, 66);
        right->addWidget(residuals_, 34);
        residuals_->setMinimumHeight(theme_.px(125));
        QHBoxLayout* middle = makeRow({new CloseupView(kit, session), beside}, theme_.px(14));
        middle->setStretch(0, 54);
        middle->setStretch(1, 46);

        QVBoxLayout* column = makeColumn(this, {14, 8, 12, 4}, theme_.px(5));
        column->addWidget(stages_);
        column->addLayout(head);
        column->addWidget(remark_);
        column->addLayout(middle, 70);
        column->addWidget(source_, 30);

        connect(worlds_, &QComboBox::activated, this, [this](int world) { microscope_.showWorld(world); });
        connect(parting_, &QPushButton::clicked, this, [this] { microscope_.goToParting(); });
        connect(sourceToggle_, &QToolButton::clicked, this, [this](bool on) { microscope_.showSource(on); });
        connect(flat_, &QToolButton::clicked, this, [this](bool on) {
            View view = player_.view();
            view.flat = on;
            player_.setView(view);
        });
        connect(&microscope_, &MicroscopeSession::changed, this, &MicroscopePane::follow);
        connect(&player_.playback(), &Playback::stateChanged, this, &MicroscopePane::follow);
        follow();
    }

private:
    void follow()
    {
        if (!microscope_.isOpen())
            return;
        const Closeup* closeup = microscope_.closeup().get();
        const bool isLocked = player_.playback().isLocked();
        showWorlds();
        for (QWidget* control : std::initializer_list<QWidget*>{stages_, worlds_, parting_, sourceToggle_})
            control->setEnabled(!isLocked);
        remark_->setText(isLocked ? QString() : worded(microscope_.remark()));
        remark_->setVisible(!remark_->text().isEmpty());
        title_->setText(closeup ? worded(closeup->title) : QString());
        const QString step = say("Step %1").arg(player_.run(microscope_.world()).steps() + 1);
        place_->setText(closeup && !closeup->place.empty() ? say("%1 · %2").arg(step, worded(closeup->place))
                                                           : step);
        flat_->setChecked(player_.view().flat.value_or(closeup && closeup->liesInPlane));
        working_->show(closeup, !isLocked);
        residuals_->setVisible(closeup && closeup->residuals && !isLocked);
        if (closeup && closeup->residuals)
            residuals_->setChart(*closeup->residuals);
        showSource(closeup && microscope_.bookmark().showsSource && !isLocked ? closeup->source
                                                                              : std::string_view());
    }

    void showWorlds()
    {
        worlds_->clear();
        for (std::size_t world = 0; world < player_.worldCount(); ++world)
            worlds_->addItem(worded(player_.tag(world).label));
        worlds_->setCurrentIndex(static_cast<int>(microscope_.world()));
        worlds_->setVisible(player_.worldCount() > 1);
        parting_->setVisible(microscope_.canFindParting());
    }

    /// None, if the name is empty.
    void showSource(std::string_view function)
    {
        sourceToggle_->setChecked(microscope_.bookmark().showsSource);
        source_->setVisible(!function.empty());
        if (function.empty() || std::exchange(sourceName_, function) == function)
            return;
        releaseFocus(source_);
        auto* page = new QWidget;
        QVBoxLayout* column = makeColumn(page, {}, 4);
        const SourceExcerpt source = definitionOf(QString::fromStdString(std::string(function)));
        column->addWidget(new SourceView(theme_, withoutComment(source)));
        column->addWidget(makeDefinitionLinks(theme_, source));
        column->addStretch();
        source_->setWidget(page);
    }

    Theme theme_;
    ScenePlayer& player_;
    MicroscopeSession& microscope_;
    QWidget* stages_;
    QLabel* title_;
    QLabel* place_;
    QComboBox* worlds_;
    QPushButton* parting_;
    QToolButton* flat_;
    QToolButton* sourceToggle_;
    QLabel* remark_;
    WorkingView* working_;
    ChartView* residuals_;
    QScrollArea* source_;
    std::string_view sourceName_;
};

} // namespace

QWidget* makeMicroscopePane(const Kit& kit, SceneSession& session)
{
    return new MicroscopePane(kit, session);
}

} // namespace dtlab
