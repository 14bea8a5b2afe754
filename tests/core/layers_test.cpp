#include "tests/support/suites.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace dtlab {

namespace {

/// A folder may include itself and those before it.
QStringList foldersInOrder()
{
    return QString(
               "core/base core/language core/code core/files core/integrators core/stepping core/catalogue "
               "core/analysis core/grading core/logs core/engine core/outside core/checks core/faults core/equations "
               "core/scenes core/charts core/microscope core/experiment lessons/files lessons/engines lessons/model lessons/talk lessons/progress "
               "lessons/guide ui/style ui/text ui/widgets ui/charts ui/document ui/playback ui/equations "
               "ui/scene/render ui/scene ui/scene/panels ui/export ui/slides ui/lesson ui/guide ui/present ui/talk ui/lab "
               "ui/screens ui/shell app")
        .split(' ');
}

/// Of the innermost listed folder that holds it; -1 if none does.
qsizetype rankOf(const QString& path)
{
    const QString folder = path.section('/', 0, -2);
    const qsizetype rank = foldersInOrder().indexOf(folder);
    return rank >= 0 || folder.isEmpty() ? rank : rankOf(folder);
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void includesRunOneWay()
    {
        const QRegularExpression include("#include ([<\"])([^>\"]+)");
        const QRegularExpression qtCharts("^Q(tCharts|Chart|\\w+Series|\\w+Axis|Legend)");
        int seen = 0;
        for (const char* top : {"/core", "/lessons", "/ui", "/app"}) {
            for (QDirIterator files(DTLAB_SOURCE + QString(top), {"*.h", "*.cpp"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                QFile file(files.next());
                QVERIFY(file.open(QIODevice::ReadOnly));
                const QString path = QDir(DTLAB_SOURCE).relativeFilePath(file.fileName());
                QVERIFY2(rankOf(path) >= 0, qPrintable(path + " is in no known folder"));
                for (const QRegularExpressionMatch& match :
                     include.globalMatch(QString::fromUtf8(file.readAll()))) {
                    const QString header = match.captured(2);
                    const QByteArray where = (path + " includes " + header).toUtf8();
                    ++seen;
                    QVERIFY2(match.captured(1) == "<" || rankOf(header) <= rankOf(path), where);
                    QVERIFY2(!path.startsWith("core/") || !header.startsWith('Q'), where);
                    QVERIFY2(!header.contains(qtCharts) || path == "ui/charts/chart_axes.cpp", where);
                    // Each subject is solved without a thought of the other.
                    QVERIFY2(!path.startsWith("core/scenes/") || !header.startsWith("core/equations/"),
                             where);
                    QVERIFY2(!path.startsWith("core/equations/") || !header.startsWith("core/engine/"),
                             where);
                    // A check sees behaviour, never the stages behind it, nor which faults are on.
                    QVERIFY2(!path.startsWith("core/checks/") ||
                                 !header.contains(QRegularExpression("pipeline|stage|loops|fault")),
                             where);
                }
            }
        }
        QVERIFY(seen > 500);
    }
};

const bool layersTestRegistered = registerSuite<LayersTest>("layers");

} // namespace dtlab

#include "layers_test.moc"
