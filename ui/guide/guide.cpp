#include "ui/guide/guide.h"

#include "lessons/files/user_files.h"
#include "ui/guide/reference_page.h"
#include "ui/guide/symptoms_page.h"
#include "ui/guide/word_pages.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QButtonGroup>
#include <QInputDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>
#include <QToolButton>
#include <QVBoxLayout>

#include <tuple>
#include <utility>

namespace dtlab {

Guide::Guide(Kit kit, LessonSession& session)
    : kit_(std::move(kit)), session_(session), tabs_(new QButtonGroup(this)), query_(new QLineEdit)
{
    makeColumn(this, {}, 0)->addWidget(makeBar());
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(200);
    connect(query_, &QLineEdit::textEdited, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, &Guide::showPage);
    const auto showTab = [this] {
        query_->clear();
        showPage();
    };
    // The arrow keys check a tab without clicking it, and a click on the checked one ends a search.
    connect(tabs_, &QButtonGroup::idToggled, this, [showTab](int, bool on) {
        if (on)
            showTab();
    });
    connect(tabs_, &QButtonGroup::idClicked, this, [this, showTab] {
        if (!query_->text().isEmpty())
            showTab();
    });
    new QShortcut(QKeySequence::Find, this, this, &Guide::focusSearch);
}

/// Not by a focus proxy, which would trap Tab inside the guide.
void Guide::focusSearch()
{
    query_->setFocus();
}

QWidget* Guide::makeBar()
{
    const Theme& theme = kit_.theme;
    QToolButton* back = makeIconButton(theme, Icon::Left, say("Back to the lesson"));
    connect(back, &QToolButton::clicked, this, &Guide::closed);
    QHBoxLayout* row = makeRow({back}, 2);
    row->setContentsMargins(12, 0, 14, 0);
    for (const auto& [id, name] :
         {std::pair(Lessons, say("Lessons")), std::pair(Symptoms, say("What is going wrong?")),
          std::pair(Glossary, say("Glossary")), std::pair(Methods, say("Methods"))}) {
        QToolButton* tab = makeToggle(name, "tab");
        tab->setFont(theme.font(14, QFont::Medium));
        tabs_->addButton(tab, id);
        row->addWidget(tab);
    }
    tabs_->button(Lessons)->setChecked(true);

    query_->setAccessibleName(say("Search the course"));
    query_->setPlaceholderText(say("Search the course"));
    query_->setClearButtonEnabled(true);
    query_->setMaximumWidth(theme.px(300));
    QToolButton* progress = makeIconButton(theme, Icon::Tick, say("Progress"));
    progress->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    progress->setMenu(makeProgressMenu());
    progress->setPopupMode(QToolButton::InstantPopup);
    row->addStretch(1);
    row->addWidget(query_, 3);
    row->addSpacing(8);
    row->addWidget(progress);

    auto* bar = new QWidget;
    bar->setObjectName("bar");
    bar->setAttribute(Qt::WA_StyledBackground);
    bar->setLayout(row);
    return bar;
}

QMenu* Guide::makeProgressMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(say("Export it, to hand in…"), this, &Guide::askToExport);
    menu->addSeparator();
    menu->addAction(say("Start this lesson over…"), this, [this] {
        const QString title = QString::fromStdString(session_.lesson().in(currentLanguage()).title);
        askToForget(say("Forget your answers and rules in “%1”? A copy stays in dtlab’s folder.").arg(title),
                    [this] {
                        session_.startOver();
                        emit closed();
                    });
    });
    menu->addAction(say("Reset all progress…"), this, [this] {
        askToForget(say("Forget your answers in every lesson? A copy stays in dtlab’s folder."), [this] {
            session_.recordFile().reset();
            openLesson(0, 0);
        });
    });
    return menu;
}

void Guide::showEvent(QShowEvent* event)
{
    // Another window may have got further meanwhile. An empty change reads the record again.
    session_.recordFile().change([](Record&) {});
    // The other pages are kept, so that a symptom stays picked for whoever returns from its check.
    if (!event->spontaneous() && (!page_ || tabs_->checkedId() == Lessons))
        showPage();
}

void Guide::keyPressEvent(QKeyEvent* event)
{
    // No other key is passed on: it would work the playback of the lesson behind.
    if (event->key() == Qt::Key_Escape)
        emit closed();
}

void Guide::showPage()
{
    discard(page_);
    const OpenLesson open = [this](int lesson, std::optional<int> step) { openLesson(lesson, step); };
    const OpenFolder openOwn = [this](const std::string& folder) {
        if (const Result<void> opened = session_.open(folder); opened)
            emit closed();
        else
            showProblem(this, opened.error());
    };
    const Watch watch = [this](const std::string& fault, const std::string& check) {
        emit watchRequested(fault, check);
    };
    const Theme& theme = kit_.theme;
    const bool searches = !query_->text().trimmed().isEmpty();
    if (searches) {
        page_ = makeSearchPage(theme, query_->text(), open);
    } else {
        switch (static_cast<Tab>(tabs_->checkedId())) {
        case Lessons: page_ = makeOutlinePage(theme, session_.recordFile().record(), open, openOwn); break;
        case Symptoms: page_ = makeSymptomsPage(theme, open, watch); break;
        case Glossary: page_ = makeGlossaryPage(theme, open); break;
        case Methods: page_ = makeReferencePage(kit_); break;
        }
    }
    page_->setAccessibleName(searches ? query_->accessibleName() : tabs_->checkedButton()->accessibleName());
    static_cast<QVBoxLayout*>(layout())->addWidget(page_, 1);
}

void Guide::openLesson(int lesson, std::optional<int> step)
{
    if (step)
        session_.show(course()[lesson], shippedLesson(lesson), *step);
    else
        std::ignore = session_.open(course()[lesson].id);
    emit closed();
}

void Guide::askToExport()
{
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("dtlab");
    dialog->setLabelText(say("Your name, as it should stand in the lecturer’s table:"));
    dialog->setTextValue(QString::fromStdString(session_.recordFile().record().name));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& typed) {
        session_.recordFile().change(
            [name = typed.trimmed().toStdString()](Record& record) { record.name = name; });
        // With the name, or a class's files would all replace each other.
        static const QRegularExpression unsafe(R"([^\p{L}\p{M}\p{N}]+)");
        const QString stem =
            QString("progress " + typed.left(60)).replace(unsafe, " ").trimmed().replace(' ', '-');
        askToSave(this, stem + ".toml", say("Progress"), [this](const QString& path) {
            Record handedIn = session_.recordFile().record();
            handedIn.lastLesson.clear(); // It may be a path on the learner's computer.
            for (auto& [key, lesson] : handedIn.lessons)
                lesson.folder.clear();
            return writeFile(path, QByteArray::fromStdString(writeRecord(handedIn)));
        });
    });
    dialog->open();
}

void Guide::askToForget(const QString& question, const std::function<void()>& forget)
{
    auto* box = new QMessageBox(QMessageBox::Question, "dtlab", question, QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* reset = box->addButton(say("Reset"), QMessageBox::DestructiveRole);
    reset->setAccessibleName(reset->text());
    connect(reset, &QPushButton::clicked, this, forget);
    box->open();
}

} // namespace dtlab
