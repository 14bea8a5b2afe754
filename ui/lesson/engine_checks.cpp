#include "ui/lesson/engine_checks.h"

#include "ui/scene/panels/check_row.h"
#include "ui/scene/panels/recipes.h"
#include "ui/scene/panels/suspects_card.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>

#include <algorithm>

namespace dtlab {
namespace {

class EngineChecks : public QWidget {
public:
    EngineChecks(Theme theme, LessonSession& session)
        : theme_(std::move(theme)),
          session_(session),
          tally_(makeParagraph({}, theme_.font(14, QFont::Bold))),
          grid_(new QGridLayout)
    {
        SceneSession& scene = session.scene();
        for (const std::string& id : session.step().checks)
            rows_.push_back(new CheckRow(theme_, scene, scene.checklist().indexOf(id)));
        tally_->setObjectName("tally");
        grid_->setSpacing(5);
        QVBoxLayout* column = makeColumn(this, {10, 4, 8, 6}, 5);
        column->addWidget(tally_);
        column->addLayout(grid_);
        column->addStretch();
        tally_->setVisible(isWholeList());
        connect(&scene.checklist(), &ChecklistSession::changed, this, &EngineChecks::refresh);
        connect(&scene, &SceneSession::changed, this, &EngineChecks::refresh);
        refresh();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override
    {
        const int columns = rows_.size() > 1 && width() > theme_.px(460) ? 2 : 1;
        if (std::exchange(columns_, columns) != columns)
            refresh();
    }

private:
    bool isWholeList() const { return rows_.size() == session_.scene().checklist().checks().size(); }

    void refresh()
    {
        const ChecklistSession& list = session_.scene().checklist();
        const std::vector<Verdict> verdicts = list.verdicts();
        const bool isComplete = isWholeList() && verdicts.size() == rows_.size();
        tally_->setText(session_.awaitsAnswer() ? say("Checklist") : list.tally());
        for (QWidget* card : std::exchange(cards_, {}))
            discard(card);

        std::vector<CheckRow*> order = rows_;
        const auto failed =
            std::ranges::stable_partition(
                order,
                [&](const CheckRow* row) { return isComplete && list.verdictOf(row->index())->failed(); })
                .begin() -
            order.begin();
        int place = 0;
        const auto addCard = [&](QWidget* card) {
            const int row = (place + columns_ - 1) / columns_;
            grid_->addWidget(cards_.emplace_back(card), row, 0, 1, columns_);
            place = (row + 1) * columns_;
        };
        const Check* watched = nullptr;
        std::ptrdiff_t rank = 0;
        for (CheckRow* row : order) {
            row->setEnabled(!session_.awaitsAnswer());
            grid_->removeWidget(row);
            grid_->addWidget(row, place / columns_, place % columns_);
            watched = row->isChecked() ? &list.checks()[row->index()] : watched;
            const bool endsFailures = ++rank == failed;
            if ((++place % columns_ == 0 || endsFailures || rank == std::ssize(order)) && watched)
                addCard(makeRecipeCard(theme_, *std::exchange(watched, nullptr), true));
            if (endsFailures)
                addCard(makeSuspectsCard(theme_, verdicts));
        }
    }

    Theme theme_;
    LessonSession& session_;
    QLabel* tally_;
    QGridLayout* grid_;
    std::vector<CheckRow*> rows_;
    std::vector<QWidget*> cards_;
    int columns_ = 1;
};

} // namespace

QWidget* makeEngineChecks(const Theme& theme, LessonSession& session)
{
    QScrollArea* panel = makePage(new EngineChecks(theme, session));
    panel->setAccessibleName(say("Checklist"));
    return panel;
}

} // namespace dtlab
