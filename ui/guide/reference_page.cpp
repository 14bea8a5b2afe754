#include "ui/guide/reference_page.h"

#include "core/catalogue/catalogue.h"
#include "lessons/files/user_files.h"
#include "ui/guide/reference_sheet.h"
#include "ui/text/language.h"
#include "ui/widgets/background_job.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace dtlab {
namespace {

class ReferenceView : public QWidget {
public:
    explicit ReferenceView(Kit kit) : kit_(std::move(kit))
    {
        setMinimumHeight(kit_.theme.px(215) * referenceRows());
        setAccessibleName(say("The methods at a glance"));
        QStringList lines;
        for (const Method& method : shippedMethods())
            lines.append(say("%1: %2").arg(worded(method.name), worded(method.use)));
        setAccessibleDescription(lines.join('\n'));
        connect(kit_.typesetter, &Typesetter::ready, this, qOverload<>(&QWidget::update));
        measuring_.start([this](const Progress&) -> std::function<void()> {
            return [this, facts = measureMethods()] {
                facts_ = facts;
                update();
            };
        });
    }

    QByteArray pdf() const
    {
        return referencePdf(*kit_.typesetter, facts_.empty() ? measureMethods() : facts_);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        paintReference(painter, rect(), kit_, facts_);
    }

private:
    Kit kit_;
    std::vector<MethodFacts> facts_;
    BackgroundJob measuring_;
};

} // namespace

QWidget* makeReferencePage(const Kit& kit)
{
    auto* view = new ReferenceView(kit);
    QPushButton* save = makeButton(say("Save as PDF…"));
    QObject::connect(save, &QPushButton::clicked, view, [view] {
        askToSave(view, "methods.pdf", "PDF",
                  [view](const QString& path) { return writeFile(path, view->pdf()); });
    });
    QHBoxLayout* heading = makeRow(
        {makeParagraph(
             say("Cost and stability are measured by running each method: on the spring x″ = −ω²x, and on the decay y′ = −λy. A table of numbers is a Butcher tableau."),
             kit.theme.font(13), "quiet"),
         save});
    heading->setStretch(0, 1);
    heading->setContentsMargins(5, 0, 5, 0);

    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page, {16, 10, 16, 14}, 6);
    column->addLayout(heading);
    column->addWidget(view, 1);
    return makePage(page);
}

} // namespace dtlab
