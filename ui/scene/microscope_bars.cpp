#include "ui/scene/microscope_bars.h"

#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <QMenu>

namespace dtlab {
namespace {

QString functionName(const StageRun& run)
{
    return QString::fromStdString(std::string(run.stage));
}

class StageBar : public QWidget {
public:
    StageBar(Theme theme, MicroscopeSession& microscope) : theme_(std::move(theme)), microscope_(microscope)
    {
        setLayout(new FlowLayout(theme_.px(3)));
        connect(&microscope, &MicroscopeSession::changed, this, &StageBar::follow);
        follow();
    }

private:
    /// Those of the present sub-step, and of one fine step in it.
    std::vector<int> runsOnShow(const Walk& walk) const
    {
        const StageRun& present = walk.runs()[microscope_.stop().run];
        std::vector<int> runs;
        for (int index = 0; index < std::ssize(walk.runs()); ++index)
            if (const StageRun& run = walk.runs()[index];
                run.substep == present.substep &&
                (run.fineStep < 0 || run.fineStep == std::max(present.fineStep, 0)))
                runs.push_back(index);
        return runs;
    }

    void follow()
    {
        const Walk* walk = microscope_.walk().get();
        if (!walk)
            return;
        runs_ = runsOnShow(*walk);
        QStringList names;
        for (const int run : runs_)
            names.append(isUnfolded(run) ? functionName(walk->runs()[run]) : QString());
        if (std::exchange(names_, names) != names) // Or else the chips stay, and keep the focus.
            makeChips(*walk);
        for (const auto& [place, chip] : chips_)
            chip->setChecked(runs_[place] == microscope_.stop().run);
    }

    bool isUnfolded(int run) const
    {
        return !microscope_.walk()->runs()[run].isIdle || run == microscope_.stop().run;
    }

    void makeChips(const Walk& walk)
    {
        releaseFocus(this);
        clearLayout(layout());
        chips_.clear();
        QToolButton* folded = makeChip({});
        auto* menu = new QMenu(folded);
        for (std::size_t place = 0; place < runs_.size(); ++place) {
            const StageRun& run = walk.runs()[runs_[place]];
            const auto go = [this, place] { microscope_.goTo({runs_[place]}); };
            if (!isUnfolded(runs_[place])) {
                menu->addAction(functionName(run), this, go);
                continue;
            }
            QToolButton* chip = chips_[place] = makeChip(worded(guideTo(run.stage).title));
            chip->setToolTip(functionName(run));
            if (run.isFaulty)
                chip->setStyleSheet(chip->styleSheet() + "color: " + theme_.bad.name());
            connect(chip, &QToolButton::clicked, this, go);
            layout()->addWidget(chip);
        }
        folded->setText(say("%1 idle").arg(menu->actions().size()));
        folded->setAccessibleName(say("Idle stages"));
        folded->setToolTip(say("The stages that have nothing to work on here, or that only record values"));
        folded->setCheckable(false);
        folded->setMenu(menu);
        folded->setPopupMode(QToolButton::InstantPopup);
        folded->setStyleSheet(folded->styleSheet() + "border-color: transparent; background: transparent");
        layout()->addWidget(folded);
    }

    QToolButton* makeChip(const QString& text) const
    {
        QToolButton* chip = makeToggle(text, "chip");
        chip->setFont(theme_.font(12));
        chip->setStyleSheet("padding: 2px 1px; ");
        return chip;
    }

    Theme theme_;
    MicroscopeSession& microscope_;
    std::vector<int> runs_;
    QStringList names_;
    std::map<std::size_t, QToolButton*> chips_; ///< By their places in runs_.
};

/// A name between two arrows.
QWidget* makeStepper(const Theme& theme, QLabel* name, const QString& back, const QString& on,
                     const std::function<void(int)>& move)
{
    QFrame* stepper = makeCard();
    QToolButton* left = makeIconButton(theme, Icon::Left, back);
    QToolButton* right = makeIconButton(theme, Icon::Right, on);
    stepper->setLayout(makeRow({left, name, right}, 0));
    for (const auto& [button, direction] : {std::pair(left, -1), std::pair(right, 1)}) {
        button->setAutoRepeat(true);
        button->setStyleSheet("padding: 3px 1px");
        QObject::connect(button, &QToolButton::clicked, stepper,
                         [move, towards = direction] { move(towards); });
    }
    return stepper;
}

} // namespace

QWidget* makeStageBar(const Theme& theme, MicroscopeSession& microscope)
{
    return new StageBar(theme, microscope);
}

QWidget* makeStrideBar(const Theme& theme, MicroscopeSession& microscope)
{
    auto* bar = new QWidget;
    bar->setLayout(new FlowLayout(theme.px(5)));
    const auto add = [&](const QString& name, const QString& back, const QString& on,
                         std::optional<Stride> stride) {
        QLabel* label = makeLabel(name, theme.font(13));
        bar->layout()->addWidget(makeStepper(theme, label, back, on, [&microscope, stride](int direction) {
            if (stride)
                microscope.move(*stride, direction);
            else
                microscope.moveStep(direction);
        }));
        return label;
    };
    add(say("Step"), say("The step before"), say("The next step"), {});
    QLabel* substep =
        add(say("Sub-step"), say("The sub-step before"), say("The next sub-step"), Stride::Substep);
    add(say("Stage"), say("The stage before"), say("The next stage"), Stride::Stage);
    add(say("Iteration"), say("The iteration before"), say("The next iteration"), Stride::Iteration);
    QLabel* part = add({}, say("The part before"), say("The next part"), Stride::Part);
    // It keeps its width, so that its arrow stays under the pointer from one stage to the next.
    part->setAlignment(Qt::AlignCenter);
    part->setFixedWidth(part->fontMetrics().horizontalAdvance(worded(nameOf(Part::Kind::Element))) + 4);

    const auto follow = [&microscope, substep, part] {
        const Walk* walk = microscope.walk().get();
        if (!walk)
            return;
        substep->parentWidget()->setVisible(walk->substeps() > 1);
        const std::optional<Part> shown = microscope.closeup() ? microscope.closeup()->part : std::nullopt;
        part->setText(worded(nameOf(shown ? shown->kind : walk->runs()[microscope.stop().run].kindOfParts)));
    };
    QObject::connect(&microscope, &MicroscopeSession::changed, bar, follow);
    follow();
    return bar;
}

} // namespace dtlab
