#include "ui/export/figure_files.h"

#include "core/experiment/write_experiment.h"
#include "lessons/files/user_files.h"
#include "ui/export/figure_painter.h"
#include "ui/text/language.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QXmlStreamReader>

namespace dtlab {
namespace {

constexpr const char* experimentKey = "dtlab-experiment";

QString suffixOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

QString experimentText(const Figure& figure)
{
    Experiment experiment = figure.experiment;
    experiment.charts.clear();
    for (const Chart& chart : figure.charts)
        if (experiment.charts.empty() || experiment.charts.back() != chart.kind)
            experiment.charts.push_back(chart.kind);
    return QString::fromStdString(writeExperiment(experiment).value_or(""));
}

void paintOn(QPaintDevice& device, const Figure& figure, const Sheet& sheet, const Kit& kit)
{
    QPainter painter(&device);
    paintFigure(painter, figure, sheet.size, kit);
}

QByteArray pngOf(const Figure& figure, const Sheet& sheet, const Kit& kit)
{
    QImage image = figureImage(figure, sheet, kit);
    // Encoded, because QImageReader folds the line breaks in a text that it reads without the pixels.
    image.setText(experimentKey, experimentText(figure).toUtf8().toPercentEncoding());
    QBuffer buffer;
    return image.save(&buffer, "png") ? buffer.data() : QByteArray();
}

QByteArray svgOf(const Figure& figure, const Sheet& sheet, const Kit& kit)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(sheet.size * 96.0 / sheet.dpi);
    generator.setViewBox(QRect({}, sheet.size));
    paintOn(generator, figure, sheet, kit);

    // Qt 6.4 writes a title unescaped, and names one font with nothing to fall back on.
    QString svg = QString::fromUtf8(buffer.data());
    svg.replace(
        QRegularExpression(R"((?<=\s)font-family="[^"]*"(?= font-size))"),
        "font-family=\"Inter, 'Helvetica Neue', Arial, 'WenQuanYi Micro Hei', 'PingFang SC', 'Microsoft YaHei', sans-serif\"");
    const qsizetype head = svg.indexOf("<title>");
    svg.replace(head, svg.indexOf("<defs>") - head,
                QString("<title>%1</title>\n<metadata id=\"%2\">%3</metadata>\n")
                    .arg(worded(figure.title).simplified().toHtmlEscaped(), experimentKey,
                         experimentText(figure).toHtmlEscaped()));
    return svg.remove(QRegularExpression(R"([\x01-\x08\x0B\x0C\x0E-\x1F])"))
        .toUtf8(); // XML cannot hold these.
}

QByteArray pdfOf(const Figure& figure, const Sheet& sheet, const Kit& kit)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(worded(figure.title));
    writer.setCreator("dtlab");
    writer.setResolution(sheet.dpi);
    writer.setPageSize(QPageSize(QSizeF(sheet.size) / sheet.dpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, figure, sheet, kit);
    return buffer.data();
}

Result<std::string> experimentInSvg(const QString& path)
{
    return readTextFile(path).map([](const std::string& text) {
        for (QXmlStreamReader xml(QString::fromStdString(text)); !xml.atEnd(); xml.readNext())
            if (xml.isStartElement() && xml.attributes().value("id") == QLatin1String(experimentKey))
                return xml.readElementText().toStdString();
        return std::string();
    });
}

} // namespace

Result<void> checkFigurePath(const QString& path)
{
    if (QStringList{"png", "svg", "pdf"}.contains(suffixOf(path)))
        return {};
    return failure(phrase("The name of a figure must end in .png, .svg or .pdf.").at({path.toStdString()}));
}

QImage figureImage(const Figure& figure, const Sheet& sheet, const Kit& kit)
{
    QImage image(sheet.size, QImage::Format_RGB32);
    if (!image.isNull())
        paintOn(image, figure, sheet, kit);
    image.setDotsPerMeterX(qRound(sheet.dpi / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

Result<void> saveFigure(const Figure& figure, const QString& path, const Sheet& sheet, const Kit& kit)
{
    return checkFigurePath(path).and_then([&]() -> Result<void> {
        const auto encode = suffixOf(path) == "png" ? pngOf : suffixOf(path) == "svg" ? svgOf : pdfOf;
        const QByteArray content = encode(figure, sheet, kit);
        if (content.isEmpty())
            return failure(
                phrase("There is not enough memory for a picture of this size.").at({path.toStdString()}));
        return writeFile(path, content);
    });
}

Result<Node> readExperimentKeys(const QString& path)
{
    const bool isPng = QImageReader::imageFormat(path) == "png";
    if (!isPng && suffixOf(path) != "svg")
        return isRecordingFile(path) ? readRecordingKeys(path) : readTomlFile(path);
    const Result<std::string> text =
        isPng ? QByteArray::fromPercentEncoding(QImageReader(path).text(experimentKey).toUtf8()).toStdString()
              : experimentInSvg(path);
    if (text && text->empty())
        return failure(phrase("This picture carries no experiment. Only those that dtlab exports do.")
                           .at({path.toStdString()}));
    return text.and_then([&](const std::string& keys) { return parseToml(keys, path.toStdString()); });
}

} // namespace dtlab
