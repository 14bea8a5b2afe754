#pragma once

#include <QImage>

#include <vector>

struct GifFileType;

namespace dtlab {

/// A looping GIF in memory. All frames share one palette, so that nothing flickers, and each holds only what
/// changed.
class GifWriter {
public:
    /// The palette is chosen to suit these, which have the size of every frame.
    explicit GifWriter(const std::vector<QImage>& samples);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    void add(const QImage& frame, int centiseconds);
    /// Empty if anything failed.
    QByteArray finish();

private:
    void writeHeader();

    QRect changeFromShown(const QImage& indices) const;

    QSize size_;
    QByteArray bytes_;
    QList<QRgb> colours_;
    GifFileType* file_ = nullptr;
    QImage shown_;
    bool failed_ = false;
};

} // namespace dtlab
