#pragma once

#include "core/base/languages.h"
#include "ui/style/theme.h"

#include <QWidget>

class QButtonGroup;
class QMenu;
class QToolButton;

namespace dtlab {

/// Of the screens, in order.
QStringList tabNames();

/// The tabs, and what applies to all of them.
class TopBar : public QWidget {
    Q_OBJECT

public:
    explicit TopBar(const Theme& theme);

    void setTab(int tab);
    QMenu& fileMenu() { return *fileMenu_; }
    QMenu& presentMenu() { return *presentMenu_; }
    /// Once the menus are filled, so that their shortcuts work while they are closed.
    void adoptShortcuts();

signals:
    void tabChosen(int tab);
    void languageChosen(dtlab::Language language);
    void themeChosen(const dtlab::Theme& theme);
    /// By a tenth either way, or with 0 back to the usual.
    void textSizeStepped(int direction);
    void exportChosen();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QToolButton* makeLanguageSwitch();

    QButtonGroup* tabs_;
    QMenu* fileMenu_;
    QMenu* presentMenu_;
    QMenu* themeMenu_;
};

} // namespace dtlab
