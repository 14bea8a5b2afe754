#pragma once

#include "ui/style/icons.h"
#include "ui/style/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

// Ordinary widgets, set up the way this window uses them. A `role` picks a look from resources/window.qss.

namespace dtlab {

/// Never rich text, so that users' words stay words.
QLabel* makeLabel(const QString& text, const QFont& font, const char* role = "");
QLabel* makeParagraph(const QString& text, const QFont& font, const char* role = "");
/// A paragraph that starts with a word or two in bold.
QWidget* makeTitledParagraph(const Theme& theme, const QString& title, const QString& text);
/// Of a section in a side panel.
QLabel* makeHeading(const Theme& theme, const QString& text);
QToolButton* makeIconButton(const Theme& theme, Icon icon, const QString& name,
                            const QKeySequence& shortcut = {});
QToolButton* makeToggle(const QString& text, const char* role);
QPushButton* makeButton(const QString& text, const char* role = "");
QComboBox* makeCombo(const QString& name, const QStringList& items = {});
QFrame* makeCard(const char* role = "card");
QScrollArea* makeSidePanel(QWidget* content);
/// Likewise, on the colour of the page.
QScrollArea* makePage(QWidget* content);

/// Scrolls the side panel that holds it, once it has been laid out.
void scrollIntoView(QWidget* widget);

/// Side by side, with a divider that can be moved.
QWidget* makePanes(QWidget* left, QWidget* right, int leftShare, int rightShare);

/// A null item is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> items, int spacing = 6);
QVBoxLayout* makeColumn(QWidget* owner, QMargins margins, int spacing);
/// In columns of equal width, row by row.
QLayout* makeCardGrid(const std::vector<QWidget*>& cards, int columns);
/// Hides it now, and deletes it once any signal that it is sending has returned. It may be null.
void discard(QWidget* widget);
/// Discards the layout's widgets.
void clearLayout(QLayout* layout);

/// Shows a failure in a box over the window.
void showProblem(QWidget* parent, const Message& problem);

} // namespace dtlab
