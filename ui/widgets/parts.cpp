#include "ui/widgets/parts.h"

#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/panes.h"

#include <QApplication>
#include <QGridLayout>
#include <QListView>
#include <QMessageBox>
#include <QTimer>

namespace dtlab {

QLabel* makeLabel(const QString& text, const QFont& font, const char* role)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setFont(font);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const QString& text, const QFont& font, const char* role)
{
    QLabel* label = makeLabel(text, font, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QWidget* makeTitledParagraph(const Theme& theme, const QString& title, const QString& text)
{
    QLabel* label = makeParagraph({}, theme.font(13));
    label->setTextFormat(Qt::RichText);
    label->setText(say("%1: %2").arg("<b>" + title.toHtmlEscaped() + "</b>", text.toHtmlEscaped()));
    label->setAccessibleName(say("%1: %2").arg(title, text));
    return label;
}

QLabel* makeHeading(const Theme& theme, const QString& text)
{
    QLabel* heading = makeLabel(text, theme.font(12, QFont::Bold), "quiet");
    heading->setContentsMargins(0, 6, 0, 0);
    return heading;
}

QToolButton* makeIconButton(const Theme& theme, Icon icon, const QString& name, const QKeySequence& shortcut)
{
    auto* button = new QToolButton;
    button->setIcon(iconOf(icon, theme.ink));
    button->setIconSize(QSize(18, 18) * theme.zoom);
    button->setStyleSheet("padding: 5px");
    button->setText(name);
    button->setShortcut(shortcut);
    button->setAccessibleName(name);
    button->setToolTip(shortcut.isEmpty()
                           ? name
                           : QString("%1 (%2)").arg(name, shortcut.toString(QKeySequence::NativeText)));
    showTipWhenFocused(button);
    return button;
}

QToolButton* makeToggle(const QString& text, const char* role)
{
    auto* button = new QToolButton;
    button->setText(QString(text).replace('&', "&&"));
    button->setAccessibleName(text);
    button->setCheckable(true);
    button->setProperty("role", role);
    return button;
}

QPushButton* makeButton(const QString& text, const char* role)
{
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QComboBox* makeCombo(const QString& name, const QStringList& items)
{
    auto* combo = new QComboBox;
    combo->setView(new QListView); // Unlike the default one, it heeds the style sheet.
    combo->setAccessibleName(name);
    combo->setToolTip(name);
    combo->setFocusPolicy(Qt::StrongFocus);
    combo->setMaxVisibleItems(20);
    combo->addItems(items);
    passOnWheel(combo);
    return combo;
}

QFrame* makeCard(const char* role)
{
    auto* card = new QFrame;
    card->setProperty("role", role);
    return card;
}

QScrollArea* makeSidePanel(QWidget* content)
{
    QScrollArea* area = makePage(content);
    area->setObjectName("side");
    area->setAccessibleName(say("Side panel"));
    return area;
}

QScrollArea* makePage(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::TabFocus);
    area->setAccessibleName(say("Page"));
    area->setWidget(content);
    ringWhenFocused(area);
    return area;
}

void scrollIntoView(QWidget* widget)
{
    constexpr int layoutMs = 30;
    constexpr int headroom = 70; // For the row that it belongs to.
    QTimer::singleShot(layoutMs, widget, [widget] {
        for (QWidget* above = widget; above; above = above->parentWidget()) {
            // Qt passes a new size up one parent at a time, by events. On a busy machine some are still
            // waiting.
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            if (auto* area = qobject_cast<QScrollArea*>(above)) {
                const int top = widget->mapTo(area->widget(), QPoint()).y();
                area->ensureVisible(0, top + widget->height(), 0, 8);
                area->ensureVisible(0, top - headroom, 0, 0);
            }
        }
    });
}

QWidget* makePanes(QWidget* left, QWidget* right, int leftShare, int rightShare)
{
    auto* splitter = new Panes;
    splitter->addWidget(left);
    splitter->addWidget(right);
    // Sizes beyond the window's are scaled down to fit, and keep their ratio.
    splitter->setSizes({100 * leftShare, 100 * rightShare});
    return splitter;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> items, int spacing)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(spacing);
    for (QWidget* item : items) {
        if (item)
            row->addWidget(item);
        else
            row->addStretch();
    }
    return row;
}

QVBoxLayout* makeColumn(QWidget* owner, QMargins margins, int spacing)
{
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins(margins);
    column->setSpacing(spacing);
    return column;
}

QLayout* makeCardGrid(const std::vector<QWidget*>& cards, int columns)
{
    auto* grid = new QGridLayout;
    grid->setSpacing(7);
    for (int column = 0; column < columns; ++column)
        grid->setColumnStretch(column, 1);
    for (QWidget* card : cards)
        grid->addWidget(card, grid->count() / columns, grid->count() % columns);
    return grid;
}

void discard(QWidget* widget)
{
    if (!widget)
        return;
    widget->hide();
    widget->deleteLater();
}

void clearLayout(QLayout* layout)
{
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget())
            discard(widget);
        else if (QLayout* inner = item->layout())
            clearLayout(inner);
        delete item;
    }
}

void showProblem(QWidget* parent, const Message& problem)
{
    auto* box = new QMessageBox(QMessageBox::Warning, "dtlab", reported(problem).section('\n', 0, 1),
                                QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace dtlab
