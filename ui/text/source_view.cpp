#include "ui/text/source_view.h"

#include "ui/text/highlighter.h"
#include "ui/text/language.h"
#include "ui/text/paint_document.h"

#include <QDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPlainTextEdit>
#include <QVBoxLayout>

#include <cmath>

namespace dtlab {
namespace {

constexpr int sourcePadding = 10;
constexpr int captionHeight = 20;

/// The whole file, scrolled to the excerpt.
void openFile(const Theme& theme, const SourceExcerpt& source, QWidget* window)
{
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(source.path);
    auto* text = new QPlainTextEdit(source.whole);
    text->setReadOnly(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text->setFont(theme.codeFont(13));
    text->setAccessibleName(source.path);
    highlightCode(text->document(), theme);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(text);
    column->addWidget(makeDefinitionLinks(theme, source));
    dialog->resize(QSize(theme.px(930), theme.px(560)).boundedTo(window->size()));
    dialog->open();

    // Coming up from the end leaves the excerpt's first line at the top.
    if (const qsizetype start = source.whole.indexOf(source.shown); start > 0) {
        text->moveCursor(QTextCursor::End);
        QTextCursor cursor = text->textCursor();
        cursor.setPosition(static_cast<int>(start));
        text->setTextCursor(cursor);
    }
}

} // namespace

SourceView::SourceView(Theme theme, SourceExcerpt source)
    : theme_(std::move(theme)), source_(std::move(source))
{
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setToolTip(say("The program’s own source. Click to read the whole file."));
    setAccessibleName(source_.path);
    setAccessibleDescription(source_.shown);
    document_.setDocumentMargin(0);
    document_.setPlainText(source_.shown);
    highlightCode(&document_, theme_);
    connect(this, &QAbstractButton::clicked, this, [this] { openFile(theme_, source_, window()); });
}

int SourceView::heightForWidth(int width) const
{
    // Code reads better a little smaller than it does wrapped.
    const int room = width - 2 * sourcePadding;
    for (const double size : {13, 12, 11}) {
        const QFont font = theme_.codeFont(size);
        if (size == 11 || QFontMetricsF(font).size(0, source_.shown).width() < room) {
            if (document_.defaultFont() != font)
                setCodeFont(document_, font);
            break;
        }
    }
    document_.setTextWidth(room);
    return static_cast<int>(std::ceil(document_.size().height())) + theme_.px(captionHeight) +
           2 * sourcePadding - 3;
}

void SourceView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

void SourceView::paintEvent(QPaintEvent* /*event*/)
{
    heightForWidth(width());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? theme_.accent : theme_.line);
    painter.setBrush(theme_.page);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    painter.setPen(theme_.quiet);
    painter.setFont(theme_.font(12));
    painter.drawText(rect().adjusted(sourcePadding, sourcePadding - 3, 0, 0), Qt::AlignTop,
                     painter.fontMetrics().elidedText(source_.caption() + "  ↗", Qt::ElideLeft,
                                                      width() - 2 * sourcePadding));

    paintDocument(painter, document_, QPointF(sourcePadding, sourcePadding - 3 + theme_.px(captionHeight)),
                  theme_.ink);
}

QLabel* makeDefinitionLinks(const Theme& theme, const SourceExcerpt& source)
{
    QStringList links;
    for (const QString& name : namesUsedIn(source))
        links.append(QString("<a href='%1'>%1</a>").arg(name));
    auto* label = new QLabel(links.isEmpty() ? QString() : say("Definitions: %1").arg(links.join(" · ")));
    label->setTextFormat(Qt::RichText);
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    label->setFocusPolicy(links.isEmpty() ? Qt::NoFocus : Qt::StrongFocus);
    label->setWordWrap(true);
    label->setFont(theme.font(13));
    label->setAccessibleName(say("Definitions"));
    QObject::connect(label, &QLabel::linkActivated, label, [theme, label](const QString& name) {
        openFile(theme, definitionOf(name), label->window());
    });
    return label;
}

} // namespace dtlab
