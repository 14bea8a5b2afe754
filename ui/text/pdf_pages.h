#pragma once

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace dtlab {

/// Pages in memory, painted in units of the caller's choosing.
class PdfPages {
public:
    /// `width` units span the page between its margins.
    PdfPages(const QString& title, double width, double marginMillimetres,
             const QPageSize& size = QPageSize::A4)
        : writer_(&buffer_)
    {
        buffer_.open(QIODevice::WriteOnly);
        writer_.setTitle(title);
        writer_.setCreator("dtlab");
        writer_.setResolution(96); // As the screen's, or a text document would scale its formats.
        writer_.setPageSize(size);
        writer_.setPageMargins(QMarginsF(1, 1, 1, 1) * marginMillimetres, QPageLayout::Millimeter);
        painter_.begin(&writer_);
        painter_.scale(writer_.width() / width, writer_.width() / width);
        room_ = {0, 0, width, width * writer_.height() / writer_.width()};
    }

    QPainter& painter() { return painter_; }
    const QRectF& room() const { return room_; }
    void turn() { writer_.newPage(); }

    QByteArray finish()
    {
        painter_.end();
        return buffer_.data();
    }

private:
    QBuffer buffer_;
    QPdfWriter writer_;
    QPainter painter_;
    QRectF room_;
};

} // namespace dtlab
