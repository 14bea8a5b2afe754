#include "lessons/files/user_files.h"
#include "tests/ui/driver.h"
#include "ui/export/figure_files.h"
#include "ui/export/figure_painter.h"
#include "ui/text/markdown.h"
#include "ui/text/numbers.h"

#include <QDir>
#include <QImageReader>
#include <QTextCursor>
#include <QTextTable>
#include <QXmlStreamReader>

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
    void wildRunsAndWildTitlesStayInsideTheSvg()
    {
        const QTemporaryDir folder;
        const Figure figure = figureFrom(
            "title = '<b>摆 & %1'\nsystem = 'oscillator'\ndt = 1\nsteps = 3000\ncharts = ['time', 'phase', 'energy', 'error']");
        QVERIFY(saveFigure(figure, folder.filePath("a.svg"), typesetter_));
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

    void severalExitsShareOneRemark()
    {
        // Forward Euler, Heun and the midpoint rule all gain energy on a spring.
        const QString svg = svgOf(
            "system = 'oscillator'\nmethods = ['forward-euler', 'heun', 'midpoint']\ndt = 1\nsteps = 100\ncharts = 'time'");
        QCOMPARE(svg.count("the frame"), 1);
        VERIFY_CONTAINS(svg, "3 curves leave the frame");
    }

    void eachCurveIsNamedOnceWhereverTheLegendIs()
    {
        for (const std::string place : {"above", "below", "curves", "top-left", "none"}) {
            const QString svg = svgOf(
                "system = 'kepler'\nmethods = ['verlet', 'rk4']\ncharts = ['phase', 'energy-error']\nfigure = { reference = false, legend = '" +
                place + "' }");
            QCOMPARE(svg.count(">RK4<"), place == "none" ? 0 : 1);
            QVERIFY(!svg.contains(">Reference<"));
        }
    }

    void aNarrowFigureHasTicksToReadBy()
    {
        for (const double length : {1.0, 1.9, 2.4, 4.9, 7.0, 19.0, 130.0, 2400.0}) {
            const PlotArea area = layOut({.x = {.range = {0, length}}, .y = {.range = {-length, length}}},
                                         {200, 170}, kit_.theme, 27);
            QVERIFY2(area.xTicks.size() >= 3 && area.yTicks.size() >= 3, qPrintable(QString::number(length)));
        }
    }

    void inGreyNoTwoCurvesShareTheirDashes()
    {
        const std::vector<CurveLook> looks{{0}, {1}, {5}, {6}, {10}, {0, 1}, {3}, {13}, {4}, {2}};
        const Theme theme = inGrey(themes().front(), looks);
        for (const CurveLook& one : looks)
            for (const CurveLook& other : looks)
                QCOMPARE(theme.styleOf(one).dashes == theme.styleOf(other).dashes, one == other);
    }

    void anExportCanBeStoppedAtAnyMoment()
    {
        const QTemporaryDir folder;
        const Figure figure =
            figureFrom("scene = 'stack'\nsteps = 2\nfigure = { size = '600x400', seconds = 0.2 }");
        for (const char* name : {"a.png", "a.svg", "a.pdf", "a.gif", "a.mp4", "a.csv"}) {
            for (const double stop : {0.0, 0.4, 0.55, 1.0}) {
                QVERIFY(!saveFigure(figure, folder.filePath(name), typesetter_,
                                    [stop](double share) { return share < stop; }));
                QVERIFY2(QDir(folder.path()).isEmpty(), name);
            }
        }
    }

    void aFrameIsAnOutline()
    {
        for (const char* tex :
             {"\\boxed{\\phantom{xxx}}", R"(\begin{array}{|c|}\hline\phantom{xxx}\\\hline\end{array})",
              "\\colorbox{red}{\\qquad}"}) {
            const Typeset formula = *typesetter_.waitFor(tex, Typesetter::Style::Display);
            QVERIFY2(formula.error.isEmpty() && !formula.shapes.empty(), tex);
            for (const Typeset::Shape& shape : formula.shapes)
                QVERIFY2(!shape.outline.contains(formula.box.center()), tex);
        }
    }

    void oneFormulaLeavesNothingToTheNext()
    {
        const auto set = [this](const QString& tex) {
            return *typesetter_.waitFor(tex, Typesetter::Style::Display);
        };
        const QRectF plain = set("\\alpha \\blue{x} ").box;
        for (const char* tex : {"\\def\\alpha{wide}", R"(\let\alpha\sum)", "\\renewcommand{\\blue}{wide}",
                                "\\DeclareMathOperator{\\alpha}{wide}", R"(\newcommand{\mine}{a}\mine)",
                                "a \\label{one}", "b \\label{one}"})
            QVERIFY2(set(tex).error.isEmpty(), tex);
        QCOMPARE(set("\\alpha \\blue{x}").box, plain);
        QVERIFY(!set("\\mine").error.isEmpty());
    }

    void coincidingCurvesAllShow()
    {
        const QImage image = must(figureImage(
            figureFrom(
                "system = 'free-fall'\nmethods = ['verlet', 'velocity-verlet', 'rk4']\ncharts = 'time'"),
            typesetter_));
        for (const int style : {3, 4, 5})
            QVERIFY(pixelsLike(image.copy(300, 250, 1200, 500), kit_.theme.styleOf(CurveLook{style}).colour) >
                    250);
    }

    void aPaperFigureHasItsPrintedSizeAndType()
    {
        const QTemporaryDir folder;
        const Figure figure = figureFrom(
            "system = 'oscillator'\ncharts = ['phase', 'energy']\nfigure = { preset = 'paper', phase.x_label = '$5 and $6', energy.y_label = 'gain $E_n$ $\\nosuch{$' }");
        QVERIFY(saveFigure(figure, folder.filePath("a.svg"), typesetter_));
        const QString svg = QString::fromStdString(must(readTextFile(folder.filePath("a.svg"))));
        const auto numberIn = [&](const char* pattern) {
            return QRegularExpression(pattern).match(svg).captured(1).toDouble();
        };
        const double millimetres = numberIn(R"(<svg width="([\d.]+)mm)");
        VERIFY_NEAR(millimetres, 86, 0.2);
        // An axis's name, from its own size through the picture's to points.
        const double pixels = numberIn(R"~(matrix\(([\d.]+),0,0,[^<]*<text[^>]*>\$5 and)~") *
                              numberIn(R"~(font-size="(\d+)"[^<]*>\$5 and)~");
        VERIFY_NEAR(pixels / numberIn(R"(viewBox="0 0 (\d+))") * millimetres / 25.4 * 72, 8, 0.05);
        for (const char* words : {">(a) Phase space<", ">(b) Energy<", ">gain<", ">$\\nosuch{$<"})
            VERIFY_CONTAINS(svg, words);
        QVERIFY(!svg.section("</metadata>", 1).contains("E_n"));

        VERIFY_CONTAINS(
            mistakeIn(sheetSize(figureFrom("system = 'decay'\nfigure = { size = '300x200', font_size = 30 }"),
                                typesetter_)),
            "no room");
        VERIFY_CONTAINS(
            mistakeIn(sheetSize(figureFrom("system = 'decay'\nfigure = { size = '900mm', dpi = 600 }"),
                                typesetter_)),
            "16384");
    }

    void greyIsGreyAndTransparentIsClear()
    {
        for (const std::string subject :
             {"system = 'oscillator'", "scene = 'stack'\nsteps = 2\nfaults = 'large-bias'"}) {
            const QImage image = must(figureImage(
                figureFrom((subject + "\nfigure = { size = '600x400', greyscale = true, transparent = true }")
                               .c_str()),
                typesetter_));
            QVERIFY(image.allGray());
            QCOMPARE(qAlpha(image.pixel(1, 1)), 0);
        }
    }

    void anAnimationGrowsIntoItsFigure()
    {
        for (const std::string chart : {"phase", "stability"}) {
            const QTemporaryDir folder;
            const Figure figure = figureFrom(
                ("system = 'oscillator'\nmethods = 'forward-euler'\nfigure = { size = '400x300', seconds = 0.4 }\ncharts = '" +
                 chart + "'")
                    .c_str());
            QVERIFY(writeFile(folder.filePath("frame-0012.png"), "of a longer one"));
            QVERIFY(saveFigure(figure, folder.path() + '/', typesetter_) &&
                    saveFigure(figure, folder.filePath("a.gif"), typesetter_));
            QCOMPARE(QDir(folder.path()).entryList({"frame-*"}).size(), 11);
            QImageReader gif(folder.filePath("a.gif"));
            QCOMPARE(gif.imageCount(), 11);
            QCOMPARE(gif.loopCount(), -1);
            std::vector<int> ink;
            for (QImage frame; gif.read(&frame);) {
                QCOMPARE(frame.pixelColor(0, 0), Qt::white);
                ink.push_back(pixelsLike(frame, forwardEulerColour()));
            }
            QVERIFY(ink.back() > 2 * ink.front());
            VERIFY_NEAR(ink.back(),
                        pixelsLike(QImage(folder.filePath("frame-0011.png")), forwardEulerColour()),
                        0.1 * ink.back());
        }
    }

    void theDataIsWhatIsDrawn()
    {
        const QTemporaryDir folder;
        QVERIFY(saveFigure(
            figureFrom(
                "equations = \"y' = -y\"\nset.y = 1\ndt = 0.5\nsteps = 2\ncharts = 'time'\nrun = { method = 'forward-euler', label = '=A1' }"),
            folder.filePath("a.csv"), typesetter_));
        VERIFY_CONTAINS(must(readTextFile(folder.filePath("a.csv"))).c_str(),
                        "time,'=A1,t,y,0,1\ntime,'=A1,t,y,0.5,0.5\ntime,'=A1,t,y,1,0.25\n");
    }

    void everyMethodStandsOutInEveryTheme()
    {
        for (const Theme& theme :
             {themes()[0], themes()[1], themes()[2], inGrey(themes()[0]), inGrey(themes()[1])})
            for (int style = 0; style < 20; ++style)
                for (int variant = 0; variant < 4; ++variant)
                    QVERIFY2(contrastBetween(theme.styleOf(CurveLook{style, variant}).colour, theme.page) >=
                                 3,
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

    void markdownOpensNoPicture()
    {
        MarkdownDocument document(kit_, 15);
        document.setTextWidth(2000);
        document.setText("a ![b](" DTLAB_SOURCE "/docs/images/lesson.png) c", std::nullopt);
        QVERIFY(document.size().height() < 40 &&
                !document.toPlainText().contains(QChar::ObjectReplacementCharacter));
    }

    void aTableHasRulesAndNoFrame()
    {
        MarkdownDocument document(kit_, 15);
        document.setText("| a | b |\n|---|---|\n| 1 | 2 |", std::nullopt);
        const QTextTable* table = document.find("2").currentTable();
        QVERIFY(table && table->format().border() == 0);
        QCOMPARE(table->cellAt(1, 1).format().toTableCellFormat().bottomBorder(), 1);
    }

    void markdownKeepsChineseAndAngleBrackets()
    {
        MarkdownDocument document(kit_, 15);
        document.setText("**加粗：**测\n试 <tag> a_1 {{n}} b_2", Values{{"n", 7}});
        QCOMPARE(document.toPlainText(), "加粗：测试 <tag> a_1 7 b_2");
        QCOMPARE(document.find("加粗").charFormat().fontWeight(), QFont::Bold);
        QVERIFY(document.find("测").charFormat().fontWeight() != QFont::Bold);
    }

private:
    /// The drawing, without the experiment that travels with it.
    QString svgOf(const std::string& toml)
    {
        const QTemporaryDir folder;
        must(saveFigure(figureFrom(toml.c_str()), folder.filePath("a.svg"), typesetter_));
        return QString::fromStdString(must(readTextFile(folder.filePath("a.svg")))).section("</metadata>", 1);
    }

    Typesetter typesetter_;
    Kit kit_{themes().front(), &typesetter_};
};

const bool figuresTestRegistered = registerSuite<FiguresTest>("figures");

} // namespace dtlab

#include "figures_test.moc"
