#include "lessons/progress/marking.h"
#include "tests/ui/driver.h"
#include "ui/present/room_view.h"
#include "ui/slides/talk_handout.h"
#include "ui/slides/thumbnails.h"
#include "ui/widgets/link_card.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace dtlab {

namespace {

void fillIn(const Driver& app, const QString& field, const QString& text)
{
    auto& edit = app.find<QPlainTextEdit>(field);
    edit.selectAll();
    edit.insertPlainText(text);
}

QString stripOf(const Driver& app)
{
    QStringList labels;
    const auto& strip = app.find<Thumbnails>();
    for (int row = 0; row < strip.count(); ++row)
        labels.append(strip.item(row)->text());
    return labels.join('|');
}

} // namespace

class TalkScreenTest : public QObject {
    Q_OBJECT

private slots:
    void aTalkIsWrittenWithoutATextEditor()
    {
        const Driver app;
        app.openLesson("stability", "A quick thermometer");
        app.press(Qt::Key_F6);
        QVERIFY(app.window->openExperiment(must(systemExperiment("decay"))));
        app.press(Qt::Key_F6);
        app.click("Scene");
        app.press(Qt::Key_F6);
        app.click("Talk");
        app.click("New slide");
        fillIn(app, "Title", "Summary");
        fillIn(app, "Text", "Keep $\\omega \\Delta t < 2$.\n::: pause\nThat is all.");
        QTRY_COMPARE(stripOf(app).section('|', 3), "4 · Boxes and cloth|5 · Summary");

        app.find<Thumbnails>().setFocus();
        app.press(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(stripOf(app).section('|', 3), "4 · Summary|5 · Boxes and cloth");
        app.press(Qt::Key_Delete);
        QCOMPARE(stripOf(app).count('|'), 3);
        app.find<QPlainTextEdit>("Notes").setFocus();
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(stripOf(app).count('|'), 4);
        QAbstractItemModel& rows = *app.find<Thumbnails>().model();
        QVERIFY(rows.moveRow({}, 3, {}, 1)); // As dropping it there does.
        QTRY_COMPARE(stripOf(app).section('|', 0, 2), "1 · My talk|2 · Summary|3 · A quick thermometer");

        app.pick("Save");
        const QString path = app.chooseFile("talk.toml");
        const QString text = QString::fromStdString(must(readTextFile(path)));
        QVERIFY2(text.count('\n') < 30, qPrintable(text));
        VERIFY_CONTAINS(text, "'''\nKeep $\\omega \\Delta t < 2$.\n::: pause\n");
        VERIFY_CONTAINS(text, "experiment = { scene = \"mixed\" }");
        QCOMPARE(
            must(loadTalk(path.toStdString(), readTomlFile)).at(3).lesson->steps.at(0).experiment.stepping(),
            must(systemExperiment("decay")).stepping);
    }

    void whatDoesNotFitIsReportedAndStillShown()
    {
        const Driver app;
        app.click("Talk");
        fillIn(app, "Text", QString("- A line of it\n").repeated(40) + "- The last word");
        QTRY_VERIFY(app.shows("does not fit") && stripOf(app).startsWith("⚠"));
        for (const auto& [text, complaint] :
             {std::pair(QString("$$%1 x$$").arg(QString("x + ").repeated(80)), "too wide"),
              {"$\\nosuch$", "TeX cannot read"},
              {"![a](b.png)", "is not shown"},
              {"::: puase", "Did you mean"}}) {
            fillIn(app, "Text", text);
            QTRY_VERIFY(app.shows(complaint));
        }
        fillIn(app, "Text", "Short, with $x^{{2}}$");
        QTRY_VERIFY(!app.shows("⚠") && !stripOf(app).startsWith("⚠"));

        // The last of a hundred lines has ink, above the foot of the screen.
        Typesetter typesetter;
        const auto pictureOf = [&](const char* last) {
            Presentation talk({{.title = verbatim("a"),
                                .text = verbatim((QString("- line\n").repeated(100) + last).toStdString())}},
                              0);
            RoomView room({themes().front(), &typesetter}, talk);
            room.resize(800, 600);
            return room.grab().toImage();
        };
        QVERIFY(pictureOf("- one") != pictureOf("- another"));
    }

    void anEditOutsideIsReadAndCanBeUndone()
    {
        const Driver app;
        const QString path = app.folder.filePath("talk.toml");
        QVERIFY(writeFile(path, "[[slide]]\ntitle = 'first'") && app.window->openFile(path));
        QVERIFY(writeFile(path, "[[slide]]\ntitle = 'second'"));
        QTRY_COMPARE(stripOf(app), "1 · second");
        fillIn(app, "Title", "mine");
        QVERIFY(writeFile(path, "[[slide]]\ntitle = 'unfinished"));
        QTRY_VERIFY(app.shows("cannot be read"));
        app.pick("Save");
        VERIFY_CONTAINS(must(readTextFile(path + ".outside")).c_str(), "unfinished");
        fillIn(app, "Title", "mine again");
        QVERIFY(writeFile(path, "[[slide]]\ntitle = 'third'"));
        QTRY_COMPARE(stripOf(app), "1 · third");
        QVERIFY(app.shows("Undo brings back"));
        app.click("Undo");
        QCOMPARE(stripOf(app), "1 · mine again");
    }

    void aMissingPictureStopsNoLectureButAHandout()
    {
        const Driver app;
        const QString path = app.folder.filePath("talk.toml");
        QVERIFY(writeFile(path, "[[slide]]\npicture = 'gone.png'") &&
                app.window->presentTalk(path.toStdString()));
        Typesetter typesetter;
        VERIFY_CONTAINS(mistakeIn(saveTalkHandout(app.window->lectern().projection()->presentation().talk(),
                                                  true, path + ".pdf", typesetter)),
                        QRegularExpression("line 2.*gone.png"));
    }

    void anEditKeepsTheOtherLanguage()
    {
        const Driver app;
        const QString path = app.folder.filePath("talk.toml");
        QVERIFY(writeFile(path, "[[slide]]\ntitle = { en = 'Cloth', zh = '布料' }") &&
                app.window->openFile(path));
        fillIn(app, "Title", "Sheets");
        app.pick("Save");
        VERIFY_CONTAINS(must(readTextFile(path)).c_str(), "title.zh = \"布料\"\ntitle.en = \"Sheets\"");
    }

    void aLessonOfOnesOwnIsInTheContents()
    {
        Driver app;
        QVERIFY(app.window->openLesson(DTLAB_SOURCE "/tests/samples/lesson-1") &&
                app.window->openLesson("verlet"));
        const QString title =
            must(loadLesson(DTLAB_SOURCE "/tests/samples/lesson-1")).in(sourceLanguage).title.c_str();
        app.restart();
        app.click("Contents");
        QTest::mouseClick(&app.find<LinkCard>(title), Qt::LeftButton);
        QCOMPARE(app.window->course().entry().folder, DTLAB_SOURCE "/tests/samples/lesson-1");
    }

    void aTaskThatWasTriedAndFailedIsMarkedZero()
    {
        const Driver app;
        const auto markOfTask = [&] {
            for (const Mark& mark : Examiner("stability", app.window->course().lesson())
                                        .marksOf(RecordFile(app.folder.path()).record()))
                if (mark.name == "stability/tune/task")
                    return mark.right;
            return std::optional(true);
        };
        QVERIFY(app.window->openLesson("stability"));
        const Lesson& lesson = app.window->course().lesson();
        app.click(lesson.page(lesson.stepOrFirst("tune"), sourceLanguage).heading.c_str());
        QTRY_VERIFY(!app.window->course().measured().empty());
        QCOMPARE(markOfTask(), std::nullopt);
        app.enter("Sub-steps", "8"); // The goal allows three.
        QTRY_COMPARE(markOfTask(), std::optional(false));
    }
};

const bool talkScreenTestRegistered = registerSuite<TalkScreenTest>("talk_screen");

} // namespace dtlab

#include "talk_screen_test.moc"
