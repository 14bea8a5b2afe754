#include "ui/lab/method_editor.h"

#include "core/files/writer.h"
#include "ui/lab/marks.h"
#include "ui/lab/report_lines.h"
#include "ui/text/highlighter.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>
#include <QPlainTextEdit>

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
    if (method.formula == Formula::Rule)
        return method.rule.text;
    const Tableau& tableau = method.tableau;
    std::vector<std::string> rows(tableau.a.size());
    std::ranges::transform(tableau.a, rows.begin(),
                           [](const std::vector<double>& row) { return tomlNumbers(row); });
    return "a = " + tomlList(rows) + "\nb = " + tomlNumbers(tableau.b) + "\nc = " + tomlNumbers(tableau.c) +
           '\n' + (tableau.bLower.empty() ? "" : "b_lower = " + tomlNumbers(tableau.bLower) + '\n');
}

} // namespace

MethodEditor::MethodEditor(const Kit& kit, LabSession& session)
    : theme_(kit.theme),
      session_(session),
      text_(new QPlainTextEdit),
      mistake_(makeParagraph({}, theme_.font(13), "problem")),
      echo_(new ProseView(kit, 14)),
      card_(new QVBoxLayout)
{
    text_->setAccessibleName(say("Your method"));
    text_->setFont(theme_.codeFont(13));
    text_->setTabChangesFocus(true);
    text_->setAcceptDrops(false);
    highlightCode(text_->document(), theme_);
    mistake_->setObjectName("ruleMistake");
    mistake_->hide();

    auto* left = new QWidget;
    QVBoxLayout* writing = makeColumn(left, {14, 6, 10, 8}, 4);
    writing->addLayout(makeHeader());
    writing->addWidget(text_, 1);
    writing->addWidget(mistake_);
    auto* right = new QWidget;
    QVBoxLayout* report = makeColumn(right, {12, 8, 12, 8}, 4);
    report->addWidget(echo_);
    report->addLayout(card_);
    report->addStretch();
    card_->setSpacing(4);
    QHBoxLayout* row = makeRow({left, makeSidePanel(right)}, 0);
    row->setStretch(0, 1);
    row->setStretch(1, 1);
    setLayout(row);

    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, &MethodEditor::read);
    connect(text_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&session, &LabSession::changed, this, &MethodEditor::load);
}

QLayout* MethodEditor::makeHeader()
{
    QComboBox* examples = makeCombo(say("Start from"));
    examples->setPlaceholderText(say("Start from") + "…");
    for (const auto& [name, text] : starters())
        examples->addItem(name, text);
    connect(examples, &QComboBox::activated, this, [this, examples] {
        text_->selectAll(); // As typing does, so that it can be undone.
        text_->insertPlainText(examples->currentData().toString());
        examples->setCurrentIndex(-1);
    });
    QLabel* hint = makeParagraph(say("One step, in x, v, t, dt and a(x, v, t)"), theme_.font(12), "quiet");
    QHBoxLayout* row = makeRow({hint, examples});
    row->setStretch(0, 1);
    return row;
}

void MethodEditor::showEvent(QShowEvent* /*event*/)
{
    load();
    if (!ownMethod() && text_->toPlainText().isEmpty())
        text_->setPlainText(firstRule);
    else if (!ownMethod())
        pause_.start();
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
    if (!own || !isVisible() || sourceTextOf(*own) == shown_)
        return;
    text_->setPlainText(QString::fromStdString(sourceTextOf(*own)));
    pause_.stop();
    showMethod(*own);
}

void MethodEditor::read()
{
    const std::optional<Method> old = ownMethod();
    const Result<void> accepted =
        readMethodFile(text_->toPlainText().toStdString(), "mine").and_then([&](Method method) {
            if (method.id == "mine") {
                method.name = old ? old->name : bilingual("My method", "我的方法");
                method.id = method.name.text();
            }
            showMethod(method);
            return checkApplies(method, *session_.plan().system, false).map([&] {
                std::vector<Method> methods = session_.plan().methods;
                std::erase_if(methods, [&](const Method& other) {
                    return old && other.shippedIndex < 0 && other.id == old->id;
                });
                methods.push_back(method);
                session_.edit("method", [&](Experiment& experiment) { experiment.setMethods(methods); });
            });
        });
    if (accepted)
        return;
    const Message& mistake = accepted.error();
    grading_.cancel();
    shown_ = old ? sourceTextOf(*old) : "";
    mistake_->setText(mistake.place().line > 0
                          ? say("Line %1: %2").arg(mistake.place().line).arg(worded(mistake))
                          : worded(mistake));
    mistake_->show();
    markPlaces(*text_, {mistake.place()}, theme_.bad);
}

void MethodEditor::showMethod(const Method& method)
{
    shown_ = sourceTextOf(method);
    mistake_->hide();
    markPlaces(*text_, {}, theme_.bad);
    echo_->setVisible(!method.tex.empty());
    echo_->setText(method.tex.empty() ? "" : "$$" + method.tex + "$$");
    grading_.cancel();
    grading_.start([this, method](const Progress&) -> std::function<void()> {
        return [this, card = grade(method)] { showCard(card); };
    });
}

void MethodEditor::showCard(const ReportCard& card)
{
    const auto coloured = [&](QLabel* label, bool good) {
        label->setStyleSheet("color: " + (good ? theme_.good : theme_.bad).name());
        label->setAccessibleName(label->text());
        return label;
    };
    clearLayout(card_);
    card_->addWidget(
        coloured(makeLabel(graduationLine(card), theme_.font(15, QFont::Bold)), card.graduated()));
    for (const QString& finding : findingLines(card))
        card_->addWidget(coloured(makeParagraph(finding, theme_.font(13)), false));

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(1, 1);
    for (const auto& [name, value, passed] : reportLines(card)) {
        const int row = grid->count() / 2;
        QLabel* reading = makeParagraph((!passed   ? ""
                                         : *passed ? "✓ "
                                                   : "✗ ") +
                                            value,
                                        theme_.font(13, QFont::Medium));
        reading->setAccessibleName(say("%1: %2").arg(name, value));
        grid->addWidget(makeLabel(name, theme_.font(13), "quiet"), row, 0, Qt::AlignTop);
        grid->addWidget(passed ? coloured(reading, *passed) : reading, row, 1);
    }
    card_->addLayout(grid);

    std::vector<Place> places(card.findings.size());
    std::ranges::transform(card.findings, places.begin(),
                           [](const Finding& finding) { return Place{.line = finding.line}; });
    markPlaces(*text_, places, theme_.styleOf(Look{0}).colour);
}

} // namespace dtlab
