#include "ui/text/source_view.h"

#include "ui/text/highlighter.h"
#include "ui/text/language.h"

#include <QAbstractTextDocumentLayout>
#include <QDialog>
#include <QKeyEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QVBoxLayout>

#include <cmath>

namespace dtlab {
namespace {

constexpr int sourcePadding = 10;
constexpr int captionHeight = 20;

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
    connect(this, &QAbstractButton::clicked, this, &SourceView::openWhole);
}

int SourceView::heightForWidth(int width) const
{
    // Code reads better a little smaller than it does wrapped.
    const int room = width - 2 * sourcePadding;
    for (const double size : {13, 12, 11}) {
        const QFont font = theme_.codeFont(size);
        if (size == 11 || QFontMetricsF(font).size(0, source_.shown).width() < room) {
            if (document_.defaultFont() != font)
                document_.setDefaultFont(font);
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
                     source_.path + "  ↗");

    painter.translate(sourcePadding, sourcePadding - 3 + theme_.px(captionHeight));
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, theme_.ink);
    document_.documentLayout()->draw(&painter, context);
}

void SourceView::openWhole()
{
    auto* dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(source_.path);
    auto* text = new QPlainTextEdit(source_.whole);
    text->setReadOnly(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text->setFont(theme_.codeFont(13));
    text->setAccessibleName(source_.path);
    highlightCode(text->document(), theme_);
    (new QVBoxLayout(dialog))->addWidget(text);
    dialog->resize(QSize(theme_.px(930), theme_.px(560)).boundedTo(window()->size()));
    dialog->open();
}

} // namespace dtlab
