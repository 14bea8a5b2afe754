#include "tests/app/program.h"

namespace dtlab {

class InstallTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    void theInstalledProgramNeedsNothingFromTheCheckout()
    {
        QCOMPARE(finish(*start(DTLAB_CMAKE, {"--install", DTLAB_BUILD, "--prefix", "prefix", "--strip"})), 0);
        for (const QString name : {"applications/dtlab.desktop", "icons/hicolor/scalable/apps/dtlab.svg",
                                   "metainfo/org.dtlab.dtlab.metainfo.xml", "man/man1/dtlab.1.gz",
                                   "doc/dtlab/docs/images/lesson.png"})
            QVERIFY2(!read("prefix/share/" + name).isEmpty(), qPrintable(name));
        QVERIFY(!read("prefix/bin/dtlab").contains(DTLAB_SOURCE "/"));

        // This takes a lesson, MathJax, the source that is shown, and the Chinese dictionary.
        QCOMPARE(shell("prefix/bin/dtlab export --lesson rk4 --language zh -o rk4.pdf"), 0);
        QVERIFY(read("rk4.pdf").startsWith("%PDF"));
    }
};

const bool installTestRegistered = registerSuite<InstallTest>("install");

} // namespace dtlab

#include "install_test.moc"
