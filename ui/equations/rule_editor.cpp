#include "ui/equations/rule_editor.h"

#include "core/code/read_code.h"
#include "ui/equations/code_edit.h"
#include "ui/equations/marks.h"
#include "ui/equations/report_lines.h"
#include "ui/text/highlighter.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <QGridLayout>

namespace dtlab {

RuleEditor::RuleEditor(const Kit& kit, Use use, QWidget* extra)
    : theme_(kit.theme),
      use_(std::move(use)),
      text_(new CodeEdit(theme_)),
      roles_(new FlowLayout(6)),
      mistake_(makeParagraph({}, theme_.font(13), "problem")),
      echo_(new ProseView(kit, 14)),
      card_(new QVBoxLayout)
{
    text_->setAccessibleName(say("Your method"));
    text_->setTabChangesFocus(true);
    text_->setAcceptDrops(false);
    highlightCode(text_->document(), theme_);
    mistake_->setObjectName("ruleMistake");
    mistake_->hide();

    auto* left = new QWidget;
    QVBoxLayout* writing = makeColumn(left, {14, 6, 10, 8}, 4);
    QHBoxLayout* header = makeRow({makeParagraph(
        say("One step, in x, v, t, dt and a(x, v, t); or paste your code"), theme_.font(12), "quiet")});
    header->setStretch(0, 1);
    if (extra)
        header->addWidget(extra);
    writing->addLayout(header);
    writing->addWidget(text_, 1);
    writing->addLayout(roles_);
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
    row->setStretch(0, 3);
    row->setStretch(1, 2);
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
    showReading({});
    clearLayout(card_);
    card_->addWidget(
        makeParagraph(say("The report card waits until the mistake is fixed."), theme_.font(13), "quiet"));
    emit refused();
    mistake_->setText(wordedAtLine(mistake.place().line, mistake));
    mistake_->show();
    markPlaces(*text_, {mistake.place()}, theme_.bad);
}

void RuleEditor::showMethod(const Method& method)
{
    showReading(method.rule.reading);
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

/// A role is corrected by a comment in the text, so that the correction is saved, and undone, with it.
void RuleEditor::showReading(const RuleReading& reading)
{
    text_->setReadings(reading.isCode ? reading.lines : std::vector<RuleLine>());
    clearLayout(roles_);
    if (!reading.isCode)
        return;
    for (const auto& [role, filler] : reading.roles) {
        const bool canChange = role == "x" || role == "y" || role == "v" || role == "x_prev" || role == "dt";
        QStringList names{QString::fromStdString(filler)};
        for (const std::string& name : canChange ? reading.names : std::vector<std::string>())
            names.append(QString::fromStdString(name));
        names.removeDuplicates();
        QComboBox* choice = makeCombo(say("Which name is %1").arg(QString::fromStdString(role)), names);
        choice->setFont(theme_.codeFont(12));
        choice->setMaximumWidth(theme_.px(190));
        choice->setEnabled(canChange);
        connect(choice, &QComboBox::textActivated, this, [this, chosenRole = role](const QString& name) {
            if (const Result<std::string> named =
                    withNames(text(), chosenRole + "=" + name.toStdString(), {}))
                type(QString::fromStdString(*named));
        });
        auto* pair = new QWidget;
        pair->setLayout(
            makeRow({makeLabel(QString::fromStdString(role) + " =", theme_.codeFont(12)), choice}, 4));
        roles_->addWidget(pair);
    }
}

void RuleEditor::showCard(const ReportCard& card)
{
    using enum ReportLine::Mark;
    const auto coloured = [&](QLabel* label, ReportLine::Mark mark) {
        const QColor amber = theme_.styleOf(CurveLook{2}).colour;
        if (mark != None)
            label->setStyleSheet("color: " + (mark == Passed    ? theme_.good
                                              : mark == Warning ? amber
                                                                : theme_.bad)
                                                 .name());
        label->setAccessibleName(label->text());
        return label;
    };
    clearLayout(card_);
    card_->addWidget(coloured(makeLabel(graduationLine(card), theme_.font(15, QFont::Bold)),
                              card.graduated() ? Passed : Failed));
    for (const QString& finding : findingLines(card.findings))
        card_->addWidget(coloured(makeParagraph(finding, theme_.font(13)), Failed));
    for (const QString& note : findingLines(card.reading.notes))
        card_->addWidget(coloured(makeParagraph(note, theme_.font(13), "quiet"), None));

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(1, 1);
    for (const auto& [name, value, mark] : reportLines(card)) {
        const int row = grid->count() / 2;
        QLabel* reading = makeParagraph(signOf(mark) + value, theme_.font(13, QFont::Medium));
        reading->setAccessibleName(say("%1: %2").arg(name, value));
        grid->addWidget(makeLabel(name, theme_.font(13), "quiet"), row, 0, Qt::AlignTop);
        grid->addWidget(mark == None ? reading : coloured(reading, mark), row, 1);
    }
    card_->addLayout(grid);

    std::vector<Place> places(card.findings.size());
    std::ranges::transform(card.findings, places.begin(),
                           [](const Finding& finding) { return Place{.line = finding.line}; });
    markPlaces(*text_, places, theme_.styleOf(CurveLook{0}).colour);
}

} // namespace dtlab
