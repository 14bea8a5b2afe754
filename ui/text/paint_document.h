#pragma once

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextDocument>

namespace dtlab {

/// With its top left at `corner`. `ink` is for the text that has no colour of its own.
inline void paintDocument(QPainter& painter, const QTextDocument& document, QPointF corner, const QColor& ink)
{
    painter.save();
    painter.translate(corner);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, ink);
    document.documentLayout()->draw(&painter, context);
    painter.restore();
}

} // namespace dtlab
