#include "ui/export/gif_writer.h"

#include <gif_lib.h>
#include <libimagequant.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace dtlab {
namespace {

/// The last entry of the palette leaves a pixel as it was.
constexpr int unchanged = 255;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Empty if there was not enough memory.
QList<QRgb> paletteFor(const std::vector<QImage>& samples)
{
    const Owned<liq_attr> quantiser(liq_attr_create(), liq_attr_destroy);
    liq_set_max_colors(quantiser.get(), unchanged - 1);
    const Owned<liq_histogram> histogram(liq_histogram_create(quantiser.get()), liq_histogram_destroy);
    for (const QImage& sample : samples) {
        const QImage rgba = sample.convertToFormat(QImage::Format_RGBX8888);
        if (const Owned<liq_image> image(
                liq_image_create_rgba(quantiser.get(), rgba.constBits(), rgba.width(), rgba.height(), 0),
                liq_image_destroy);
            image)
            liq_histogram_add_image(histogram.get(), quantiser.get(), image.get());
    }
    liq_result* found = nullptr;
    if (liq_histogram_quantize(histogram.get(), quantiser.get(), &found) != LIQ_OK)
        return {};
    const Owned<liq_result> result(found, liq_result_destroy);
    const liq_palette* palette = liq_get_palette(found);

    // The page must match whatever it is shown on, and not just nearly.
    QList<QRgb> colours{samples.front().pixel(0, 0)};
    for (const liq_color& colour : std::span(palette->entries).first(palette->count))
        colours.append(qRgb(colour.r, colour.g, colour.b));
    return colours;
}

int appendBytes(GifFileType* file, const GifByteType* data, int length)
{
    static_cast<QByteArray*>(file->UserData)->append(QByteArrayView(data, length));
    return length;
}

} // namespace

GifWriter::GifWriter(const std::vector<QImage>& samples)
    : size_(samples.front().size()),
      colours_(paletteFor(samples)),
      file_(EGifOpen(&bytes_, appendBytes, nullptr)),
      failed_(!file_ || colours_.isEmpty())
{
    if (!failed_)
        writeHeader();
}

GifWriter::~GifWriter()
{
    if (file_)
        EGifCloseFile(file_, nullptr);
}

void GifWriter::writeHeader()
{
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(colours_, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<uchar>(qRed(colour)), static_cast<uchar>(qGreen(colour)),
                            static_cast<uchar>(qBlue(colour))};
    });
    const ColorMapObject map{256, 8, false, colours.data()};
    constexpr std::array<GifByteType, 3> endlessly{1, 0, 0};
    EGifSetGifVersion(file_, true);
    failed_ = EGifPutScreenDesc(file_, size_.width(), size_.height(), 8, 0, &map) != GIF_OK;
    EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(file_, endlessly.size(), endlessly.data());
    EGifPutExtensionTrailer(file_);
}

QRect GifWriter::changeFromShown(const QImage& indices) const
{
    if (shown_.isNull())
        return indices.rect();
    QRect change;
    for (int y = 0; y < size_.height(); ++y)
        for (int x = 0; x < size_.width(); ++x)
            if (indices.constScanLine(y)[x] != shown_.constScanLine(y)[x] && !change.contains(x, y))
                change |= QRect(x, y, 1, 1);
    return change.isNull() ? QRect(0, 0, 1, 1) : change;
}

void GifWriter::add(const QImage& frame, int centiseconds)
{
    // Qt takes the nearest colour. libimagequant would tune the palette again for each frame.
    const QImage indices = frame.convertToFormat(QImage::Format_Indexed8, colours_);
    failed_ = failed_ || indices.isNull();
    if (failed_)
        return;
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, unchanged};
    std::array<GifByteType, 4> extension{};
    EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE,
                     static_cast<int>(EGifGCBToExtension(&control, extension.data())), extension.data());

    const QRect change = changeFromShown(indices);
    failed_ = EGifPutImageDesc(file_, change.x(), change.y(), change.width(), change.height(), false,
                               nullptr) != GIF_OK;
    std::vector<GifPixelType> line(change.width());
    for (int y = change.top(); y <= change.bottom() && !failed_; ++y) {
        for (int x = change.left(); x <= change.right(); ++x) {
            const uchar index = indices.constScanLine(y)[x];
            line[x - change.left()] =
                !shown_.isNull() && shown_.constScanLine(y)[x] == index ? unchanged : index;
        }
        failed_ = EGifPutLine(file_, line.data(), change.width()) != GIF_OK;
    }
    shown_ = indices;
}

QByteArray GifWriter::finish()
{
    const bool closed = file_ && EGifCloseFile(std::exchange(file_, nullptr), nullptr) == GIF_OK;
    return closed && !failed_ ? bytes_ : QByteArray();
}

} // namespace dtlab
