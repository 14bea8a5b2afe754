#include "ui/lab/equation_editor.h"

#include "core/base/text.h"
#include "core/experiment/retype.h"
#include "core/language/tex.h"
#include "ui/equations/marks.h"
#include "ui/text/language.h"
#include "ui/text/prose_view.h"
#include "ui/widgets/parts.h"

#include <QAbstractTextDocumentLayout>
#include <QPlainTextEdit>

namespace dtlab {

EquationEditor::EquationEditor(const Kit& kit, LabSession& session)
    : theme_(kit.theme),
      session_(session),
      text_(new QPlainTextEdit),
      mistake_(makeParagraph({}, kit.theme.font(13), "problem")),
      echo_(new ProseView(kit, 15))
{
    text_->setAccessibleName(say("Equations"));
    text_->setPlaceholderText("y' = y - t^2 + 1");
    text_->setFont(theme_.codeFont(13));
    text_->setTabChangesFocus(true);
    text_->setAcceptDrops(false); // A dropped file is for the window to open.
    mistake_->setObjectName("mistake");
    echo_->setObjectName("echo");
    QVBoxLayout* column = makeColumn(this, {}, 6);
    column->addWidget(text_);
    column->addWidget(mistake_);
    column->addWidget(echo_);

    // Half-typed text is nearly always wrong, so wait for the hands to pause.
    pause_.setSingleShot(true);
    pause_.setInterval(200);
    connect(&pause_, &QTimer::timeout, this, &EquationEditor::read);
    connect(text_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(text_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](QSizeF lines) {
                text_->setFixedHeight(
                    std::clamp(qRound(lines.height()), 3, 9) * text_->fontMetrics().lineSpacing() + 22);
            });
    connect(&session, &LabSession::replaced, this, &EquationEditor::load);
    load();
}

void EquationEditor::load()
{
    text_->setPlainText(QString::fromStdString(equationText(session_.experiment())));
    pause_.stop();
    showMistake({});
    showEcho();
}

void EquationEditor::read()
{
    const Result<void> accepted = session_.setEquations(text_->toPlainText().toStdString());
    showMistake(accepted ? Message() : accepted.error());
    showEcho();
}

void EquationEditor::showMistake(const Message& mistake)
{
    mistake_->setText(worded(mistake));
    mistake_->setVisible(!mistake.empty());
    echo_->setVisible(mistake.empty());

    markPlaces(*text_, {mistake.place()}, theme_.bad);
}

void EquationEditor::showEcho()
{
    constexpr std::size_t mostLines = 12;
    const std::vector<Equation>& equations = session_.experiment().model.equations;
    std::vector<std::string> lines;
    for (const Equation& equation : std::span(equations).first(std::min(equations.size(), mostLines)))
        lines.push_back("$$" + toTex(equation) + "$$");
    if (equations.size() > mostLines)
        lines.emplace_back("$$\\vdots$$");
    echo_->setText(joined(lines, " "));
}

} // namespace dtlab
