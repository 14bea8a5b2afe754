#include "tests/app/program.h"

#include <QImage>

namespace dtlab {

/// What is handed out, as other programs read it: Chromium, poppler and ffmpeg.
class HandoutsTest : public QObject, ProgramUser {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QImage picture(40, 30, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(folder.filePath("red.png")));
        write(
            "talk.toml",
            "[[slide]]\n"
            "title = 'RK-4 (2026): 1+1 = 2 <script>ran = 1</script> @@BODY@@ *a*'\n"
            "notes = 'for my eyes'\n"
            "[[slide]]\n"
            "picture = 'red.png'\n"
            "caption = '\"><img src=x onerror=\"ran = 1\">'\n"
            "text = '''\n[link](javascript:ran=1) <img src=x onerror=\"ran = 1\"> $\\text{\"><b>}$\n"
            "$$x_{n+1} = x_n$$\n\n1. first\n2. second\n::: pause\n3. $x$ later\n4. last'''\n"
            "[[slide]]\n"
            "text = '''\n::: question\nWhich?\n::: choice\nsoft\ntoo slow\n::: choice right\nstiff\n::: answer\nbecause'''\n"
            "experiment = { system = 'oscillator', run = { method = 'rk4', label = '<i>mine' } }\n"
            "[[slide]]\n"
            "experiment = { scene = 'spheres', duration = 0.5 }\n");
    }

    void aTalkHasAPageForEachSlide()
    {
        QCOMPARE(shell("dtlab export --talk talk.toml -o talk.pdf && pdftotext talk.pdf -"), 0);
        QCOMPARE(out.count('\f'), 4);
        for (const char* words : {"RK-4 (2026): 1+1 = 2 <script>", "@@BODY@@ *a*",
                                  "2. second 3. later 4. last", "because", "<i>mine"})
            VERIFY_CONTAINS(out.simplified(), words);
        QVERIFY(!out.contains("my eyes"));
        QCOMPARE(shell("dtlab export --talk talk.toml --no-answers -o talk.pdf && pdftotext talk.pdf -"), 0);
        QVERIFY(out.contains("stiff") && !out.contains("because") && !out.contains("<i>mine"));
    }

    void aTalkWorksInABrowserOnAPhone()
    {
        QCOMPARE(dtlab("export --talk talk.toml -o talk.html"), 0);
        QVERIFY(!read("talk.html").contains("my eyes"));
        VERIFY_CONTAINS(read("talk.html"), R"(<ol start="3"><li><svg)");
        QCOMPARE(
            inBrowser(
                "talk.html",
                "say(window.ran, all('main script, main i, main a, [onerror]').length, one('h1').textContent.endsWith('</script> @@BODY@@ *a*'));"
                "say(all('[src], [href]').every(e => /^(#|data:)/.test(e.getAttribute('src') ?? e.getAttribute('href'))));"
                "say(one('img').naturalWidth, one('.display use').getBBox().width > 0, fits());"
                "say(sees('.answer'), sees('figure'), sees('.reason')); one('.choice').click(); await wait(50);"
                "say(sees('.answer'), sees('figure'), sees('.reason'), one('.answered .right').textContent.includes('stiff'));"
                "for (const figure of all('figure')) {"
                "  const hidden = () => [...figure.querySelectorAll('[data-at]')].filter(e => e.style.display === 'none').length;"
                "  const counts = [hidden()]; figure.querySelector('button').click();"
                "  for (const ms of [200, 1500, 6000]) { await wait(ms); counts.push(hidden()); }"
                "  say(counts[0], counts[1] > counts[2] && counts[2] > 0, counts[3]); }"),
            " 0 true; true; 40 true true; false false false; true true true true; 0 true 0; 0 true 0;");

        QCOMPARE(dtlab("export --talk talk.toml --no-answers -o open.html"), 0);
        QVERIFY(!read("open.html").contains("because") && !read("open.html").contains("too slow") &&
                !read("open.html").contains("choice right"));
    }

    void aLessonFoldsItsAnswersAndSolutions()
    {
        QCOMPARE(dtlab("export --lesson stability --language zh -o lesson.html"), 0);
        QCOMPARE(
            inBrowser(
                "lesson.html",
                "say(document.documentElement.lang, fits(), all('details').length > 2, sees('.answer'));"
                "all('details').forEach(e => { e.open = true; });"
                "say(fits(), sees('.answer'), one('main').textContent.includes('{{'), all('.tex').length > 20);"),
            "zh true true false; true true false true;");
    }

    void anEnginesPageRunsItsScript()
    {
        write(
            "engine.js",
            "function step(world, dt) { document.documentElement.dataset.stepped = dt > 0 && world.bodies.length > 0; }");
        QCOMPARE(dtlab("export --scene flat-balls --engine engine.js -o engine.html"), 0);
        // A browser without a screen may draw no frames by itself.
        write("engine.html",
              "<script>requestAnimationFrame = f => setTimeout(() => f(performance.now()), 16)</script>" +
                  read("engine.html"));
        QCOMPARE(inBrowser("engine.html", "await wait(500); say(document.documentElement.dataset.stepped);"),
                 "true;");
    }

    void aVideoNeedsFfmpegAndSaysSo()
    {
        const QString line = "export --system decay --chart time --size 321x241 --seconds 0.4 -o a.mp4";
        QCOMPARE(
            shell(
                "dtlab " + line +
                " && ffprobe -v error -of csv -show_entries stream=codec_name,width,height,pix_fmt,nb_frames a.mp4"),
            0);
        QCOMPARE(out.trimmed(), "stream,h264,320,240,yuv420p,11");
        const QByteArray video = read("a.mp4");
        QCOMPARE(shell("PATH=. '" DTLAB_PROGRAM "' " + line), 2);
        VERIFY_CONTAINS(errors, "install ffmpeg");
        write("bin/ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
        QCOMPARE(shell("chmod +x bin/ffmpeg; PATH=$PWD/bin '" DTLAB_PROGRAM "' " + line), 2);
        VERIFY_CONTAINS(errors, "Unknown encoder");
        QCOMPARE(read("a.mp4"), video);
    }

private:
    /// What `script` says, once the page has loaded at a phone's width.
    QString inBrowser(const QString& page, const QByteArray& script)
    {
        write(
            "tried.html",
            read(page) +
                "<style>html { width: 360px } section { content-visibility: visible }</style>"
                "<script>onload = async () => { let said = ''; const say = (...words) => { said += words.join(' ') + '; '; };"
                "const all = what => [...document.querySelectorAll(what)], one = what => all(what)[0];"
                "const sees = what => one(what).checkVisibility(), wait = ms => new Promise(done => setTimeout(done, ms));"
                "const fits = () => document.body.scrollWidth <= 360;"
                "try {" +
                QByteArray(script).replace("</", "<\\/") +
                "} catch (error) { say(error); }"
                "document.body.dataset.said = '[' + said.trimEnd() + ']'; };</script>");
        shell(
            "HOME=$PWD chromium --no-sandbox --headless --disable-gpu --disable-background-networking --virtual-time-budget=30000 --dump-dom \"file://$PWD/tried.html\"");
        return out.isEmpty() ? errors : out.section("data-said=\"[", 1).section("]\"", 0, 0);
    }
};

const bool handoutsTestRegistered = registerSuite<HandoutsTest>("handouts");

} // namespace dtlab

#include "handouts_test.moc"
