#include "ui/lab/method_editor.h"

#include "core/files/writer.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace dtlab {
namespace {

constexpr const char* firstRule = "x = x + v * dt\nv = v + a(x_old) * dt\n";

std::vector<std::pair<QString, const char*>> starters()
{
    return {
        {say("One line each"), firstRule},
        {say("Two positions"), "x_new = 2 * x - x_prev + a(x) * dt * dt\nx_prev = x\nx = x_new\n"},
        {say("Stages, for any system"), "k1 = f(t, y)\nk2 = f(t + dt/2, y + dt/2 * k1)\ny = y + dt * k2\n"},
        {say("A tableau"), "a = [[], [\"1/2\"], [-1, 2]]\nb = [\"1/6\", \"2/3\", \"1/6\"]\n"},
    };
}

std::string sourceTextOf(const Method& method)
{
    if (method.isRule)
        return method.rule.text;
    const Tableau& tableau = method.tableau;
    std::vector<std::string> rows(tableau.a.size());
    std::ranges::transform(tableau.a, rows.begin(),
                           [](const std::vector<double>& row) { return tomlNumbers(row); });
    return "a = " + tomlList(rows) + "\nb = " + tomlNumbers(tableau.b) + "\nc = " + tomlNumbers(tableau.c) +
           '\n' + (tableau.bLower.empty() ? "" : "b_lower = " + tomlNumbers(tableau.bLower) + '\n');
}

} // namespace

MethodEditor::MethodEditor(const Kit& kit, LabSession& session, RecordFile& record)
    : session_(session), record_(record)
{
    QComboBox* examples = makeCombo(say("Start from"));
    examples->setPlaceholderText(say("Start from") + "…");
    for (const auto& [name, text] : starters())
        examples->addItem(name, text);
    editor_ = new RuleEditor(kit, [this](const Method& method) { return use(method); }, examples);
    makeColumn(this, {}, 0)->addWidget(editor_);

    connect(examples, &QComboBox::activated, this, [this, examples] {
        editor_->type(examples->currentData().toString());
        examples->setCurrentIndex(-1);
    });
    connect(editor_, &RuleEditor::typed, this, [this](const std::string& text) {
        record_.change([text](Record& learner) { learner.ownMethod = text; });
    });
    connect(&session, &LabSession::changed, this, &MethodEditor::load);
}

void MethodEditor::showEvent(QShowEvent* /*event*/)
{
    load();
    const std::string& kept = record_.record().ownMethod;
    if (!ownMethod())
        editor_->type(kept.empty() ? firstRule : QString::fromStdString(kept));
}

std::optional<Method> MethodEditor::ownMethod() const
{
    std::optional<Method> own;
    for (const Method& method : session_.plan().methods)
        own = method.shippedIndex < 0 ? method : own;
    return own;
}

/// Follows an undo or a file, but never rewrites what has just been typed.
void MethodEditor::load()
{
    const std::optional<Method> own = ownMethod();
    if (!own || !isVisible() || sourceTextOf(*own) == inUse_)
        return;
    inUse_ = sourceTextOf(*own);
    editor_->showText(inUse_);
}

Result<void> MethodEditor::use(Method method)
{
    const std::optional<Method> old = ownMethod();
    if (method.id == "mine") {
        method.name = old ? old->name : withTranslations(phrase("My method"));
        method.id = method.name.text();
    }
    return checkApplies(method, *session_.plan().system, false).map([&] {
        inUse_ = sourceTextOf(method);
        session_.addOwnMethod("method", method, old ? old->id : method.id);
    });
}

} // namespace dtlab
