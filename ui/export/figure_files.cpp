#include "ui/export/figure_files.h"

#include "core/base/languages.h"
#include "core/base/text.h"
#include "core/charts/order_table.h"
#include "core/experiment/experiment_file.h"
#include "core/files/writer.h"
#include "lessons/files/file_names.h"
#include "lessons/files/user_files.h"
#include "ui/export/animation.h"
#include "ui/export/figure_painter.h"
#include "ui/export/video.h"
#include "ui/text/language.h"
#include "ui/widgets/waiting.h"

#include <QBuffer>
#include <QDir>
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

QString plainTitle(const Figure& figure)
{
    const Message typed = figure.experiment.figure.title.value_or(Message());
    return worded(typed.empty() ? figure.title : typed);
}

QString experimentText(const Figure& figure)
{
    Experiment experiment = figure.experiment;
    experiment.charts.clear();
    experiment.figure.charts.clear();
    for (const Chart& chart : figure.charts)
        if (experiment.charts.empty() || experiment.charts.back() != chart.kind)
            experiment.charts.push_back(chart.kind);
    return QString::fromStdString(writeExperiment(experiment).value_or(""));
}

void paintOn(QPaintDevice& device, const Figure& figure, QSize size, Typesetter& typesetter,
             const Progress& progress)
{
    QPainter painter(&device);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    paintFigure(painter, figure, size, typesetter, progress);
}

/// The encoder gives up at a failed write, which is the only way to stop it.
struct StoppableBuffer : QBuffer {
    std::atomic<bool> isStopped = false;

protected:
    qint64 writeData(const char* bytes, qint64 count) override
    {
        return isStopped ? -1 : QBuffer::writeData(bytes, count);
    }
};

QByteArray pngOf(const Figure& figure, Typesetter& typesetter, const Progress& progress)
{
    QImage image =
        figureImage(figure, typesetter, 1, progress ? partOf(progress, 0, 2) : Progress()).value_or(QImage());
    // Encoded, because QImageReader folds the line breaks in a text that it reads without the pixels.
    image.setText(experimentKey, experimentText(figure).toUtf8().toPercentEncoding());
    StoppableBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    bool isEncoded = false;
    const Progress watched = [&](double share) { return !(buffer.isStopped = !progress(share)); };
    meanwhile(progress ? watched : Progress(), 0.6, [&] { isEncoded = image.save(&buffer, "png"); });
    return isEncoded ? buffer.data() : QByteArray();
}

QByteArray svgOf(const Figure& figure, QSize size, Typesetter& typesetter, const Progress& progress)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setTitle("dtlab"); // Marks the place of the real one.
    generator.setResolution(96);
    generator.setSize(size * 96.0 / figure.experiment.figure.dpi);
    generator.setViewBox(QRect({}, size));
    paintOn(generator, figure, size, typesetter, progress);

    // Qt 6.4 writes a title unescaped, and names one font with nothing to fall back on.
    QString svg = QString::fromUtf8(buffer.data());
    svg.replace(
        QRegularExpression(R"((?<=\s)font-family="[^"]*"(?= font-size))"),
        QString(
            figure.experiment.figure.serif
                ? R"(font-family="'LM Roman 10', 'Latin Modern Roman', 'CMU Serif', 'Times New Roman', '%1', serif")"
                : R"(font-family="Inter, 'Helvetica Neue', Arial, '%1', sans-serif")")
            .arg(joined(fallbackFonts(), "', '").c_str()));
    const qsizetype head = svg.indexOf("<title>");
    svg.replace(head, svg.indexOf("<defs>") - head,
                QString("<title>%1</title>\n<metadata id=\"%2\">%3</metadata>\n")
                    .arg(plainTitle(figure).simplified().toHtmlEscaped(), experimentKey,
                         experimentText(figure).toHtmlEscaped()));
    // XML cannot hold these control characters.
    return svg.remove(QRegularExpression(R"([\x01-\x08\x0B\x0C\x0E-\x1F])")).toUtf8();
}

QByteArray pdfOf(const Figure& figure, QSize size, Typesetter& typesetter, const Progress& progress)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(plainTitle(figure));
    writer.setCreator("dtlab");
    writer.setResolution(figure.experiment.figure.dpi);
    writer.setPageSize(
        QPageSize(QSizeF(size) / figure.experiment.figure.dpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, figure, size, typesetter, progress);
    return buffer.data();
}

/// The points that are drawn, so a long run is thinned as its chart is.
QByteArray csvOf(const Figure& figure)
{
    const auto symbolOf = [](const Axis& axis) {
        return csvText((axis.symbol.empty() ? worded(axis.name).toStdString() : axis.symbol) +
                       (axis.unit.empty() ? "" : " (" + axis.unit + ")"));
    };
    const bool hasOrders = std::ranges::count(figure.charts, ChartKind::Convergence, &Chart::kind) > 0;
    std::string csv = std::string("chart,curve,x_axis,y_axis,x,y") + (hasOrders ? ",order\n" : "\n");
    for (Chart chart : figure.charts) {
        figure.experiment.figure.applyTo(chart);
        for (const Series& series : chart.series) {
            if (series.role == Series::Role::Guide)
                continue;
            const std::string start =
                joined({infoOn(chart.kind).id, csvText(worded(series.label).toStdString()), symbolOf(chart.x),
                        symbolOf(chart.y), ""},
                       ",");
            for (std::size_t i = 0; i < series.points.size(); ++i) {
                const Point& point = series.points[i];
                if (point.isGap() || point.time > figure.time)
                    continue;
                csv += start + exactText(point.x) + ',' + exactText(point.y) + (hasOrders ? "," : "");
                if (chart.kind == ChartKind::Convergence && !std::isnan(observedOrder(series, i)))
                    csv += exactText(observedOrder(series, i));
                csv += '\n';
            }
        }
    }
    return spreadsheetBytes(csv);
}

Result<QByteArray> latexOf(const Figure& figure)
{
    const auto chart = std::ranges::find(figure.charts, ChartKind::Convergence, &Chart::kind);
    if (chart == figure.charts.end())
        return failure(phrase("A .tex file holds the table of the chart “convergence”. Choose that chart."));
    return QByteArray::fromStdString(orderTableInLatex(*chart, currentTranslator()));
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

bool isFolderPath(const QString& path)
{
    return path.endsWith('/') || path.endsWith(QDir::separator()) ||
           (QFileInfo(path).isDir() && suffixOf(path).isEmpty());
}

Result<void> checkFigurePath(const QString& path)
{
    if (isFolderPath(path) ||
        QStringList{"png", "svg", "pdf", "gif", "mp4", "csv", "tex"}.contains(suffixOf(path)))
        return {};
    return failure(
        phrase(
            "The name of a figure must end in .png, .svg or .pdf; in .gif, .mp4 or / for an animation; or in .csv or .tex.")
            .at({path.toStdString()}));
}

Result<void> saveFigure(const Figure& figure, const QString& path, Typesetter& typesetter,
                        const Progress& progress)
{
    const auto write = [&](const QByteArray& content) -> Result<void> {
        if (!goOn(progress, 1))
            return failure(stoppedByUser());
        if (content.isEmpty())
            return failure(outOfMemory().at({path.toStdString()}));
        return writeFile(path, content);
    };
    return checkFigurePath(path)
        .and_then([&] { return sheetSize(figure, typesetter); })
        .and_then([&](QSize size) {
            const QString suffix = suffixOf(path);
            if (isFolderPath(path))
                return saveFrames(figure, path, typesetter, progress);
            if (suffix == "gif")
                return gifOf(figure, typesetter, progress).and_then(write);
            if (suffix == "mp4")
                return mp4Of(figure, typesetter, progress).and_then(write);
            if (suffix == "tex")
                return latexOf(figure).and_then(write);
            if (suffix == "png")
                return write(pngOf(figure, typesetter, progress));
            if (suffix == "svg")
                return write(svgOf(figure, size, typesetter, progress));
            if (suffix == "pdf")
                return write(pdfOf(figure, size, typesetter, progress));
            return write(csvOf(figure));
        });
}

Result<Node> readExperimentKeys(const QString& path)
{
    const bool isPng = QImageReader::imageFormat(openablePath(path)) == "png";
    if (!isPng && suffixOf(path) != "svg")
        return isRecordingFile(path) ? readRecordingKeys(path) : readTomlFile(path);
    const Result<std::string> text =
        isPng ? QByteArray::fromPercentEncoding(QImageReader(openablePath(path)).text(experimentKey).toUtf8())
                    .toStdString()
              : experimentInSvg(path);
    if (text && text->empty())
        return failure(phrase("This picture carries no experiment. Only those that dtlab exports do.")
                           .at({path.toStdString()}));
    return text.and_then([&](const std::string& keys) { return parseToml(keys, path.toStdString()); });
}

} // namespace dtlab
