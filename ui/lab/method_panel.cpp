#include "ui/lab/method_panel.h"

#include "core/catalogue/catalogue.h"
#include "core/charts/trace.h"
#include "lessons/files/user_files.h"
#include "ui/charts/pens.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

#include <algorithm>

namespace dtlab {
namespace {

QIcon markerIcon(const SeriesStyle& style)
{
    QPixmap pixmap(36, 36);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarker(painter, style.marker, {18, 18}, 12, style.colour);
    painter.end();
    return pixmap;
}

} // namespace

MethodPanel::MethodPanel(Theme theme, LabSession& session)
    : theme_(std::move(theme)),
      session_(session),
      flow_(new FlowLayout(4)),
      more_(new Switch(theme_, say("All methods")))
{
    QPushButton* load = makeButton(say("From a file…"));
    connect(load, &QPushButton::clicked, this, &MethodPanel::loadMethod);
    QVBoxLayout* column = makeColumn(this, {}, 6);
    column->addWidget(makeHeading(theme_, say("Methods")));
    column->addLayout(flow_);
    column->addLayout(makeRow({more_, nullptr, load}));
    connect(more_, &Switch::toggled, this, &MethodPanel::refresh);
    for (const Method& method : shippedMethods())
        addChip(method);
    connect(&session, &LabSession::changed, this, &MethodPanel::refresh);
    refresh();
}

void MethodPanel::addChip(const Method& method)
{
    QToolButton* chip = makeToggle(worded(method.name), "chip");
    chip->setObjectName(QString::fromStdString(method.id));
    chip->setFont(theme_.font(13));
    chip->setIcon(markerIcon(theme_.styleOf(CurveLook{static_cast<int>(chips_.size())})));
    chip->setIconSize(QSize(12, 12) * theme_.zoom);
    chip->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(chip, &QToolButton::clicked, this, &MethodPanel::choose);
    chip->setParent(this);
    flow_->addWidget(chip);
    chips_.emplace_back(method, chip);
}

void MethodPanel::refresh()
{
    const Plan& plan = session_.plan();
    for (const auto& [method, chip] : chips_)
        chip->setChecked(false);
    for (std::size_t i = 0; i < plan.trials.size(); ++i) {
        const Method& method = plan.trials[i].method;
        const auto isItsChip = [&](const auto& entry) {
            return entry.first.id == method.id && entry.first.shippedIndex == method.shippedIndex;
        };
        if (std::ranges::none_of(chips_, isItsChip))
            addChip(method);
        auto& [known, chip] = *std::ranges::find_if(chips_, isItsChip);
        chip->setChecked(true);
        if (method.shippedIndex < 0) {
            known = method;
            chip->setIcon(markerIcon(theme_.styleOf(CurveLook{lookOf(plan, i).style})));
        }
    }
    for (const auto& [method, chip] : chips_) {
        const Result<void> applies = checkApplies(method, *plan.system, plan.schedule.tolerance.has_value());
        const QString order = method.symplectic ? say("Order %1, symplectic") : say("Order %1");
        chip->setEnabled(applies.has_value());
        chip->setHidden(!more_->isChecked() && !chip->isChecked() && method.shippedIndex >= usualMethodCount);
        chip->setToolTip(QString("<p>%1</p><p>%2</p>")
                             .arg(worded(applies ? method.summary : applies.error()).toHtmlEscaped(),
                                  method.isRule ? QString() : order.arg(method.order)));
    }
}

void MethodPanel::choose()
{
    std::vector<Method> methods;
    for (const auto& [method, chip] : chips_)
        if (chip->isChecked())
            methods.push_back(method);
    session_.edit({}, [&](EquationExperiment& experiment) { experiment.setMethods(methods); });
}

void MethodPanel::loadMethod()
{
    askToOpen(this, say("Tableaux and rules") + " (*)", [this](const QString& path) {
        return readTextFile(path)
            .and_then([&](const std::string& text) { return readMethodFile(text, path.toStdString()); })
            .map([this](const Method& loaded) { session_.addOwnMethod({}, loaded, loaded.id); });
    });
}

} // namespace dtlab
