#include "ui/slides/slide_picture.h"

#include <QCache>
#include <QDateTime>
#include <QFileInfo>
#include <QImageReader>

namespace dtlab {

Result<QImage> slidePicture(const QString& path)
{
    if (path.isEmpty())
        return QImage();
    constexpr QSize largest(2400, 1600);
    static QCache<QString, QImage> kept(24);
    const QString key = path + QString::number(QFileInfo(path).lastModified().toMSecsSinceEpoch());
    if (const QImage* image = kept.object(key))
        return *image;
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    if (const QSize size = reader.size();
        reader.format().startsWith("svg") || size.boundedTo(largest) != size)
        reader.setScaledSize(size.scaled(largest, Qt::KeepAspectRatio).expandedTo({1, 1}));
    QImage image = reader.read();
    if (image.isNull() && !QFileInfo::exists(path))
        return failure(phrase("There is no picture “%1”.").arg(QFileInfo(path).fileName().toStdString()));
    if (image.isNull())
        return failure(phrase("“%1” cannot be read as a picture. Save it as PNG, JPEG or SVG.")
                           .arg(QFileInfo(path).fileName().toStdString()));
    kept.insert(key, new QImage(image));
    return image;
}

} // namespace dtlab
