#include "ui/shell/top_bar.h"

#include "ui/export/figure_form.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QButtonGroup>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

namespace dtlab {
namespace {

constexpr QKeyCombination exportKeys = Qt::CTRL | Qt::Key_E;

QToolButton* makeBarButton(const Theme& theme, Icon icon, const QString& name, QMenu* menu,
                           const QKeySequence& shortcut = {})
{
    QToolButton* button = makeIconButton(theme, icon, name, shortcut);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace

QStringList tabNames()
{
    return {say("Course"), say("Lab"), say("Scene"), say("Talk")};
}

TopBar::TopBar(const Theme& theme)
    : tabs_(new QButtonGroup(this)),
      fileMenu_(new QMenu(this)),
      presentMenu_(new QMenu(this)),
      themeMenu_(new QMenu(this))
{
    setObjectName("bar");
    setAttribute(Qt::WA_StyledBackground);
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/resources/dtlab.svg").pixmap(theme.px(24)));
    QHBoxLayout* row = makeRow({logo, makeLabel("dtlab", theme.font(16, QFont::Bold))}, 6);
    row->setContentsMargins(18, 0, 12, 0);
    row->addSpacing(16);
    setLayout(row);

    for (const QString& name : tabNames()) {
        const int index = static_cast<int>(tabs_->buttons().size());
        QToolButton* tab = makeToggle(name, "tab");
        tab->setFont(theme.font(15, QFont::Medium));
        tab->setShortcut(QKeySequence(QString("Ctrl+%1").arg(index + 1)));
        tab->setToolTip(tab->shortcut().toString(QKeySequence::NativeText));
        tabs_->addButton(tab, index);
        row->addWidget(tab);
    }
    connect(tabs_, &QButtonGroup::idClicked, this, &TopBar::tabChosen);

    for (const Theme& each : themes()) {
        QAction* choice = themeMenu_->addAction(themeNames()[themeMenu_->actions().size()], this,
                                                [this, each] { emit themeChosen(each); });
        choice->setCheckable(true);
        choice->setChecked(each.id == theme.id);
    }
    themeMenu_->addSeparator();
    themeMenu_->addAction(say("Larger text"), this, [this] { emit textSizeStepped(1); })
        ->setShortcuts({QKeySequence("Ctrl+="), QKeySequence("Ctrl++")});
    themeMenu_->addAction(say("Smaller text"), QKeySequence("Ctrl+-"), this,
                          [this] { emit textSizeStepped(-1); });
    themeMenu_->addAction(say("Usual text size"), QKeySequence("Ctrl+0"), this,
                          [this] { emit textSizeStepped(0); });

    QToolButton* exporter =
        makeBarButton(theme, Icon::Export, say("Export"), nullptr, QKeySequence(exportKeys));
    qApp->installEventFilter(this);
    connect(exporter, &QToolButton::clicked, this, &TopBar::exportChosen);
    row->addStretch();
    row->addLayout(
        makeRow({makeLanguageSwitch(), makeBarButton(theme, Icon::Contrast, say("Theme"), themeMenu_),
                 makeBarButton(theme, Icon::Open, say("File"), fileMenu_),
                 makeBarButton(theme, Icon::Screen, say("Present"), presentMenu_), exporter}));
}

/// With one other language, a click changes to it. With more, it opens a menu of them all.
QToolButton* TopBar::makeLanguageSwitch()
{
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    QList<QAction*> others;
    for (const Language& language : languages()) {
        QAction* choice = menu->addAction(QString::fromUtf8(language.name), this,
                                          [this, language] { emit languageChosen(language); });
        choice->setCheckable(true);
        choice->setChecked(language == currentLanguage());
        if (!choice->isChecked())
            others.append(choice);
    }
    if (others.size() == 1) {
        button->setText(others.front()->text());
        connect(button, &QToolButton::clicked, others.front(), &QAction::trigger);
    } else {
        button->setText(QString::fromUtf8(currentLanguage().name));
        button->setMenu(menu);
        button->setPopupMode(QToolButton::InstantPopup);
    }
    button->setAccessibleName(button->text());
    return button;
}

/// Under X11 a text box would keep those keys for itself, to go to the end of its line.
bool TopBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    return event->type() == QEvent::ShortcutOverride &&
           static_cast<QKeyEvent*>(event)->keyCombination() == exportKeys;
}

void TopBar::adoptShortcuts()
{
    for (const QMenu* menu : {fileMenu_, presentMenu_, themeMenu_})
        addActions(menu->actions());
}

void TopBar::setTab(int tab)
{
    tabs_->button(tab)->setChecked(true);
}

} // namespace dtlab
