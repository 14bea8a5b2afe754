#include "core/base/text.h"
#include "core/files/field.h"
#include "lessons/files/user_files.h"
#include "lessons/model/students_copy.h"
#include "lessons/progress/record.h"
#include "lessons/talk/step_parts.h"
#include "lessons/talk/talk_file.h"
#include "tests/support/experiments.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace dtlab {

namespace {

QString shownOf(const std::vector<SlidePart>& parts)
{
    QStringList shown;
    for (const SlidePart& part : parts)
        if (part.isShown)
            shown.append((part.mark == SlidePart::Mark::Right   ? "+"
                          : part.mark == SlidePart::Mark::Wrong ? "-"
                                                                : "") +
                         QString::fromStdString(part.markdown).remove('*').simplified());
    return shown.join('|');
}

} // namespace

class TalksTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstFormatOpensWhole()
    {
        const Talk talk = must(loadTalk(DTLAB_SOURCE "/tests/samples/talk-1.toml", readTomlFile));
        QStringList headings;
        for (const Slide& slide : talk)
            headings.append(slide.heading(sourceLanguage).c_str());
        QCOMPARE(headings.size(), 3);
        QCOMPARE(headings.first() + '|' + headings.last(), "Forward Euler|Two methods");
        QCOMPARE(talk[1].notes.text(), "Ask first.");
        QCOMPARE(talk[2].lesson->steps[0].speed, 2);
    }

    void mistakesAreNamedAtTheirLines()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("talk.toml");
        for (const auto& [slide, complaint] :
             {std::pair("lesson = 'verlet'\nsteps = 'strat'", "line 5.*Did you mean “start”"),
              {"text = '::: puase'", "line 4.*Did you mean “pause”"},
              {"text = '::: choice'", "line 4.*belongs after"},
              {"text = '''::: question\nWhich?\n::: choice\nThis'''", "line 4.*no answer"},
              {"picture = 'gone.png'", "line 4.*gone.png"},
              {"notes = 'only'", "line 3.*needs a title"}}) {
            QVERIFY(writeFile(path, QByteArray("[[slide]]\ntitle = 'a'\n[[slide]]\n") + slide));
            const Result<Talk> talk = loadTalk(path.toStdString(), readTomlFile);
            VERIFY_CONTAINS((talk ? talk->back().flaw : talk.error()).report().c_str(),
                            QRegularExpression(complaint));
        }
    }

    void textUnfoldsPressByPress()
    {
        const SlideText text =
            must(parseSlideText("one\n：：： Pause\ntwo\n::: question\nWhich?\n::: choice\nsoft\nToo slow.\n"
                                "::: choice right\nstiff\nIt is fast.\n::: pause\n```\n::: pause\n```"));
        QCOMPARE(text.presses, 3);
        QCOMPARE(shownOf(text.partsAfter(0)), "one");
        QCOMPARE(shownOf(text.partsAfter(1)), "one|two|Which?|A. soft|B. stiff");
        QCOMPARE(shownOf(text.partsAfter(2, {text.pieces[3].part.id})),
                 "one|two|Which?|-A. soft|+B. stiff|✗ A. Too slow.|It is fast.");
        VERIFY_CONTAINS(shownOf(text.partsAfter(3)), "fast.|``` ::: pause ```");
    }

    void anExperimentWaitsForItsLineOrItsQuestion()
    {
        QCOMPARE(must(parseSlideText("a\n::: pause\nb")).pressesBeforeRun, std::nullopt);
        QCOMPARE(must(parseSlideText("a\n::: pause\n::: question\n::: answer\nb")).pressesBeforeRun, 1);
        const SlideText text = must(parseSlideText("a\n::: pause\nb\n::: run\n"));
        QVERIFY(text.pressesBeforeRun == 1 && text.presses == 1);
    }

    void changesToDifferentSlidesAreMerged()
    {
        const auto talk = [](const std::vector<std::string>& slides) { return TalkFile{.slides = slides}; };
        QCOMPARE(merged(talk({"a", "b"}), talk({"A", "b"}), talk({"a", "B"})), talk({"A", "B"}));
        QVERIFY(!merged(talk({"a", "b"}), talk({"A", "b"}), talk({"x", "b"})));
        QVERIFY(!merged(talk({"a", "b"}), talk({"A", "b"}), talk({"b"})));
    }

    void anEditLeavesTheOtherSlidesAsTyped()
    {
        const std::string typed =
            "# Monday\nformat = 1\n\n# first\n[[slide]]\ntitle='a' # short\ntext = '''\n[[slide]]\n\n# no comment'''\n\n"
            "# second\n[[slide]]\ntitle = 'b'\n[slide.experiment]\nsystem = 'decay'\n";
        TalkFile file = must(parseTalkFile(typed, {}));
        QCOMPARE(file.slides.size(), 2);
        QCOMPARE(file.text(), typed);

        for (const std::string words : {"\\dot x", "x'' = -x\nx''", "x''' = \"1\"\n", "\ttab\x01", "'"}) {
            Node keys = must(file.keysOf(1));
            std::erase_if(keys.items, [](const Node& entry) { return entry.key == "text"; });
            keys.add("text", nodeOf(words));
            file.setKeys(1, keys);
            file = must(parseTalkFile(file.text(), {}));
            QCOMPARE(entryOrTable(must(file.keysOf(1)), "text").text, words);
        }
        QVERIFY(file.text().starts_with(typed.substr(0, typed.find("title = 'b'"))));
        QCOMPARE(must(parseTalkFile("slide = [{ title = 'a' }, { title = 'b' }]", {})).slides.at(1),
                 "[[slide]]\ntitle = \"b\"\n");
    }

    void aTalkSavedElsewhereFindsItsPictures()
    {
        const QTemporaryDir folder;
        QVERIFY(writeFile(folder.filePath("a.png"), "picture"));
        const TalkFile here = must(
            parseTalkFile("[[slide]]\npicture = 'a.png'\nlesson = 'verlet'", folder.filePath("talk.toml")));
        QCOMPARE(here.movedTo(folder.filePath("other.toml")).slides, here.slides);
        QCOMPARE(here.movedTo(folder.filePath("below/talk.toml")).slides.at(0),
                 "[[slide]]\nlesson = \"verlet\"\npicture = \"../a.png\"\n");
        QVERIFY(makeFolder(folder.filePath("below")) && writeFile(folder.filePath("below/a.png"), "another"));
        VERIFY_CONTAINS(here.movedTo(folder.filePath("below/talk.toml")).withPicturesBeside().text().c_str(),
                        "\"a-2.png\"");
        QCOMPARE(must(readTextFile(folder.filePath("below/a-2.png"))), "picture");
        const TalkFile capitals =
            must(parseTalkFile("[[slide]]\nPicture = '../a.png'", folder.filePath("below/talk.toml")));
        VERIFY_CONTAINS(capitals.withPicturesBeside().text().c_str(), "\"a-2.png\"");
    }

    void everyQuestionOfTheCourseHasAReasonForTheRoom()
    {
        for (int index = 0; index < std::ssize(course()); ++index) {
            for (const Slide& slide : talkOf(course()[index], shippedLesson(index))) {
                const LessonStep& step = slide.lesson->steps[slide.step];
                if (!step.question)
                    continue;
                const Page& page = slide.lesson->page(slide.step, sourceLanguage);
                const auto hasReason = [](const Block& choice) {
                    return !trimmed(partsOfChoice(choice).second).empty();
                };
                const std::vector<SlidePart> parts = stepParts(
                    slide, {.atStart = {{"measured", 1}}, .lines = page.lineCount()}, Medium::Paper, {}, {});
                const auto answer = std::ranges::find(parts, SlidePart::Kind::Answer, &SlidePart::kind);
                QVERIFY2(std::holds_alternative<MultipleChoice>(step.question->kind)
                             ? std::ranges::all_of(page.blocksOf(Block::Kind::Choice), hasReason)
                             : parts.end() - answer > 1 && (answer + 1)->kind != SlidePart::Kind::Task,
                         slide.liveKey.c_str());
            }
        }
    }

    void aStudentsCopyHasNoSolutionsAndIsMarkedLikeItsOriginal()
    {
        for (const CourseEntry& entry : {must(courseEntry("stability")), course().back()}) {
            const QTemporaryDir folder;
            QVERIFY(saveStudentsCopy(entry.folder, folder.path()) &&
                    saveStudentsCopy(entry.folder, folder.path()));
            const Lesson original = must(loadLesson(entry.folder));
            const Lesson copy = must(loadLesson(folder.path()));
            QCOMPARE(copy.steps.size(), original.steps.size());
            for (int index = 0; index < std::ssize(copy.steps); ++index) {
                QVERIFY(copy.steps[index].solution().empty());
                QVERIFY(copy.steps[index].setup.code ||
                        copy.steps[index].experiment == original.steps[index].experiment);
                for (const Language& language : languages()) {
                    const Page& page = copy.page(index, language);
                    QVERIFY(page.blocksOf(Block::Kind::Solved).empty());
                    QCOMPARE(page.blocksOf(Block::Kind::Hint).size(),
                             original.page(index, language).blocksOf(Block::Kind::Hint).size());
                    for (const Block& choice : page.blocksOf(Block::Kind::Choice))
                        QVERIFY(!partsOfChoice(choice).first.empty() && partsOfChoice(choice).second.empty());
                }
            }
            QCOMPARE(recordKey({}, copy), recordKey({}, original));
        }
        const QTemporaryDir own;
        for (const QString& name : lessonFiles())
            QVERIFY(QFile::copy(course().front().folder + '/' + name, own.filePath(name)));
        VERIFY_CONTAINS(mistakeIn(saveStudentsCopy(own.path(), own.path())), "holds a lesson already");
    }
};

const bool talksTestRegistered = registerSuite<TalksTest>("talks");

} // namespace dtlab

#include "talks_test.moc"
