#include "lessons/files/user_files.h"
#include "tests/ui/driver.h"
#include "ui/export/figure_files.h"
#include "ui/text/markdown.h"
#include "ui/text/numbers.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QTextCursor>

namespace dtlab {

namespace {

/// By the definition of the Web Content Accessibility Guidelines.
double contrastBetween(const QColor& a, const QColor& b)
{
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double level) {
            return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF()) + 0.05;
    };
    return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

Figure figureFrom(const char* toml)
{
    return must(readExperiment(toml, "test").and_then([](const Experiment& experiment) {
        return runForFigure(experiment);
    }));
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowExportsEveryFormat()
    {
        const Driver app;
        app.click("Lab");
        QTRY_COMPARE(app.curves(), 7);
        for (const char* name : {"a.png", "a.svg", "a.pdf"}) {
            app.click("Export");
            app.choose("Charts", "Energy");
            app.click("Save…");
            QVERIFY(QFile::exists(app.chooseFile(name)));
        }
        const QImage png(app.folder.filePath("a.png"));
        QCOMPARE(png.size(), QSize(1600, 900));
        QImage svg(png.size(), QImage::Format_RGB32);
        QPainter painter(&svg);
        QSvgRenderer(app.folder.filePath("a.svg")).render(&painter);
        const int ink = pixelsLike(png, forwardEulerColour());
        QVERIFY(ink > 3000);
        VERIFY_NEAR(pixelsLike(svg, forwardEulerColour()), ink, 0.1 * ink);

        for (const char* name : {"a.png", "a.svg"})
            QCOMPARE(must(readExperiment({must(readExperimentKeys(app.folder.filePath(name)))})).charts,
                     std::vector{ChartKind::Energy});
    }

    void wildRunsAndWildTitlesStayInsideTheSvg()
    {
        const QTemporaryDir folder;
        const Figure figure = figureFrom(
            "title = '<b>摆 & %1'\nsystem = 'oscillator'\ndt = 1\nsteps = 3000\ncharts = ['time', 'phase', 'energy', 'error']");
        QVERIFY(saveFigure(figure, folder.filePath("a.svg"), {}, kit_));
        QString words;
        QXmlStreamReader xml(QString::fromStdString(must(readTextFile(folder.filePath("a.svg")))));
        for (; !xml.atEnd(); xml.readNext()) {
            for (const QString& number : xml.attributes().value("points").toString().split(
                     QRegularExpression("[ ,]"), Qt::SkipEmptyParts))
                QVERIFY2(number.toDouble() > 0 && number.toDouble() < 1600, qPrintable(number));
            if (xml.isStartElement() && xml.name() == u"text")
                words += xml.readElementText();
        }
        QVERIFY(!xml.hasError());
        VERIFY_CONTAINS(words, "<b>摆 & %1");
        VERIFY_CONTAINS(words, "leaves the frame");
    }

    void coincidingCurvesAllShow()
    {
        const QImage image = figureImage(
            figureFrom(
                "system = 'free-fall'\nmethods = ['verlet', 'velocity-verlet', 'rk4']\ncharts = 'time'"),
            {}, kit_);
        for (const int style : {3, 4, 5})
            QVERIFY(pixelsLike(image.copy(300, 250, 1200, 500), kit_.theme.styleOf(Look{style}).colour) >
                    250);
    }

    void everyMethodStandsOutInEveryTheme()
    {
        for (const Theme& theme : themes())
            for (int style = 0; style < 20; ++style)
                for (int variant = 0; variant < 4; ++variant)
                    QVERIFY2(contrastBetween(theme.styleOf(Look{style, variant}).colour, theme.page) >= 3,
                             qPrintable(QString("%1 %2 %3").arg(theme.id.c_str()).arg(style).arg(variant)));
    }

    void ticksAreRoundAtAnyScale()
    {
        const auto labels = [](Range range, bool log) {
            QStringList texts;
            for (const Tick& tick : ticksFor({.range = range, .log = log}, 5))
                texts.append(tick.html);
            return texts.join(' ').remove("<sup>").remove("</sup>");
        };
        QCOMPARE(labels({-1.1, 1.2}, false), "−1.0 −0.5 0.0 0.5 1.0");
        QCOMPARE(labels({0, 3e-13}, false), "0 1×10−13 2×10−13 3×10−13");
        QCOMPARE(labels({1e-4, 1e4}, true), "10−4 10−2 1 102 104");
    }

    void numbersReadWell()
    {
        QCOMPARE(readable(104384.2), "104,384");
        QCOMPARE(readable(-0.35), "−0.35");
        QCOMPARE(readable(0.99996), "1.00");
        QCOMPARE(readable(9.58e-6), "9.58\u00A0×\u00A010⁻⁶");
    }

    void markdownKeepsChineseAndAngleBrackets()
    {
        MarkdownDocument document(kit_, 15);
        document.setText("**加粗：**测\n试 <tag> a_1 {{n}} b_2", {{"n", 7}});
        QCOMPARE(document.toPlainText(), "加粗：测试 <tag> a_1 7 b_2");
        QCOMPARE(document.find("加粗").charFormat().fontWeight(), QFont::Bold);
        QVERIFY(document.find("测").charFormat().fontWeight() != QFont::Bold);
    }

private:
    Typesetter typesetter_;
    Kit kit_{themes().front(), &typesetter_};
};

const bool figuresTestRegistered = registerSuite<FiguresTest>("figures");

} // namespace dtlab

#include "figures_test.moc"
