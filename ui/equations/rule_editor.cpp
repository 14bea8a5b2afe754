#include "ui/equations/rule_editor.h"

#include "ui/equations/marks.h"
#include "ui/equations/report_lines.h"
#include "ui/text/highlighter.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>
#include <QPlainTextEdit>

namespace dtlab {

RuleEditor::RuleEditor(const Kit& kit, Use use, QWidget* extra)
    : theme_(kit.theme),
      use_(std::move(use)),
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
    QHBoxLayout* header =
        makeRow({makeParagraph(say("One step, in x, v, t, dt and a(x, v, t)"), theme_.font(12), "quiet")});
    header->setStretch(0, 1);
    if (extra)
        header->addWidget(extra);
    writing->addLayout(header);
    writing->addWidget(text_, 1);
    writing->addWidget(mistake_);
    auto* right = new QWidget;
    QVBoxLayout* report = makeColumn(right, {12, 8, 12, 8}, 4);
    report->addWidget(echo_);
    report->addLayout(card_);
    report->addStretch();
    card_->setSpacing(4);
    QScrollArea* reportPanel = makeSidePanel(right);
    reportPanel->setAccessibleName(say("Report card"));
    QHBoxLayout* row = makeRow({left, reportPanel}, 0);
    row->setStretch(0, 1);
    row->setStretch(1, 1);
    setLayout(row);

    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, [this] {
        emit typed(text());
        read(true);
    });
    connect(text_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
}

std::string RuleEditor::text() const
{
    return text_->toPlainText().toStdString();
}

void RuleEditor::showText(const std::string& text)
{
    text_->setPlainText(QString::fromStdString(text));
    pause_.stop();
    read(false);
}

void RuleEditor::type(const QString& text)
{
    text_->selectAll();
    text_->insertPlainText(text);
}

void RuleEditor::read(bool uses)
{
    const Result<void> accepted = readMethodFile(text(), "mine").and_then([&](const Method& method) {
        showMethod(method);
        return uses ? use_(method) : Result<void>();
    });
    if (!accepted)
        showMistake(accepted.error());
}

void RuleEditor::showMistake(const Message& mistake)
{
    grading_.cancel();
    echo_->hide();
    clearLayout(card_);
    card_->addWidget(
        makeParagraph(say("The report card waits until the mistake is mended."), theme_.font(13), "quiet"));
    emit refused();
    mistake_->setText(wordedAtLine(mistake.place().line, mistake));
    mistake_->show();
    markPlaces(*text_, {mistake.place()}, theme_.bad);
}

void RuleEditor::showMethod(const Method& method)
{

    mistake_->hide();
    markPlaces(*text_, {}, theme_.bad);
    echo_->setVisible(!method.tex.empty());
    echo_->setText(method.tex.empty() ? "" : "$$" + method.tex + "$$");
    grading_.cancel();
    grading_.start([this, method, showsFindings = showsFindings_](const Progress&) -> std::function<void()> {
        ReportCard card = grade(method);
        if (!showsFindings)
            card.findings.clear();
        return [this, card] { showCard(card); };
    });
}

void RuleEditor::showCard(const ReportCard& card)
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
    markPlaces(*text_, places, theme_.styleOf(CurveLook{0}).colour);
}

} // namespace dtlab
