#pragma once

#include "ui/style/theme.h"

#include <QWidget>

class QButtonGroup;
class QMenu;

namespace dtlab {

/// The tabs, and what applies to all of them.
class TopBar : public QWidget {
    Q_OBJECT

public:
    explicit TopBar(const Theme& theme);

    void setTab(int tab);
    QMenu& fileMenu() { return *fileMenu_; }

signals:
    void tabChosen(int tab);
    void languageChosen(dtlab::Language language);
    void themeChosen(const dtlab::Theme& theme);
    void exportChosen();

private:
    QButtonGroup* tabs_;
    QMenu* fileMenu_;
};

} // namespace dtlab
