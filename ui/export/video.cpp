#include "ui/export/video.h"

#include "ui/export/animation.h"
#include "ui/export/figure_painter.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace dtlab {
namespace {

QStringList encoderArguments(QSize size, const QString& output)
{
    // Players take only colour at half the resolution, which needs even sides; and they guess at the meaning
    // of colours unless they are told.
    return QString(
               "-v error -f rawvideo -pix_fmt rgb0 -s %1x%2 -r %3 -i - "
               "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709,format=yuv420p "
               "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -c:v libx264 -crf 18 -movflags +faststart")
               .arg(size.width())
               .arg(size.height())
               .arg(framesPerSecond)
               .split(' ')
           << output;
}

} // namespace

Result<QByteArray> mp4Of(const Figure& figure, Typesetter& typesetter, const Progress& progress)
{
    const QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty())
        return failure(phrase(
            "An MP4 needs the program ffmpeg. Install it with “sudo apt install ffmpeg”, “brew install ffmpeg” or “winget install ffmpeg”. A GIF needs nothing."));

    const QTemporaryDir folder;
    QFile video(folder.filePath("figure.mp4"));
    QProcess encoder;
    double reached = 0;
    const Progress noted = [&](double share) { return goOn(progress, reached = share); };
    const auto encoderFailure = [&] {
        const QString said = QString::fromUtf8(encoder.readAllStandardError()).simplified();
        return failure(phrase("ffmpeg could not make the video: %1")
                           .arg((said.isEmpty() ? encoder.errorString() : said.left(300)).toStdString()));
    };
    const auto waitWhile = [&](const std::function<bool()>& isBusy) -> Result<void> {
        constexpr int pollMs = 40;
        while (encoder.state() != QProcess::NotRunning && isBusy()) {
            if (!noted(reached))
                return failure(stoppedByUser());
            if (!encoder.waitForBytesWritten(pollMs))
                encoder.waitForFinished(pollMs);
        }
        return {};
    };
    bool hasStarted = false;
    const auto send = [&](const QImage& image) -> Result<void> {
        if (!std::exchange(hasStarted, true))
            encoder.start(program, encoderArguments(image.size(), video.fileName()));
        if (!encoder.waitForStarted())
            return encoderFailure();
        const QImage frame = image.convertToFormat(QImage::Format_RGBX8888);
        encoder.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
        return waitWhile([&] { return encoder.bytesToWrite() > 0; });
    };

    Figure opaque = figure;
    opaque.experiment.figure.transparent = false;
    const Result<void> encoded = forEachFrame(opaque, noted, [&](const Figure& frame, bool /*isLast*/) {
                                     return figureImage(frame, typesetter).and_then(send);
                                 }).and_then([&] {
        encoder.closeWriteChannel();
        return waitWhile([] { return true; });
    });
    if (!encoded) {
        encoder.kill();
        encoder.waitForFinished();
        return failure(encoded.error());
    }
    if (encoder.exitStatus() != QProcess::NormalExit || encoder.exitCode() != 0 ||
        !video.open(QIODevice::ReadOnly))
        return encoderFailure();
    return video.readAll();
}

} // namespace dtlab
