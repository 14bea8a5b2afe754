#include "core/faults/fault.h"
#include "core/scenes/scene_run.h"
#include "lessons/guide/search.h"
#include "lessons/guide/symptoms.h"
#include "lessons/model/verify.h"
#include "tests/support/experiments.h"

namespace dtlab {

namespace {

QStringList lessonsFoundBy(const QString& query)
{
    QStringList ids;
    for (const Finds::Step& found : searchCourse(query, sourceLanguage).steps)
        ids.append(course()[found.lesson].id.c_str());
    return ids;
}

bool isTranslated(const Message& words)
{
    return std::ranges::all_of(languages().subspan(1), [&](const Language& language) {
        return words.text({language}) != words.text();
    });
}

} // namespace

class GuideTest : public QObject {
    Q_OBJECT

private slots:
    void theCourseHas31LessonsInFiveParts()
    {
        QCOMPARE(course().size(), 31);
        QCOMPARE(
            std::ranges::count_if(course(), [](const CourseEntry& entry) { return !entry.part.empty(); }), 5);
    }

    void everyPictureShowsItsSymptom()
    {
        const Verification result = must(verify(symptoms().pictures));
        QVERIFY2(result.failures.empty(), result.failures.empty() ? "" : result.failures[0].report().c_str());
        QCOMPARE(symptoms().pictures.steps.size(), 7);
        for (const LessonStep& picture : symptoms().pictures.steps)
            QVERIFY(!picture.claims.empty() && symptoms().causes.at(picture.id).size() > 1);
    }

    void everyCauseFailsItsChecks()
    {
        const std::vector<Check> checks = checklist({});
        std::set<std::string> faults{""};
        for (const auto& [symptom, causes] : symptoms().causes) {
            for (const Cause& cause : causes) {
                faults.insert(cause.fault);
                QVERIFY(isTranslated(cause.advice) && !cause.lessons.empty());
                for (const std::string& lesson : cause.lessons)
                    QVERIFY2(courseEntry(lesson), lesson.c_str());
                for (const std::string& id : cause.checks) {
                    const auto check = std::ranges::find(checks, id, &Check::id);
                    QVERIFY2(check != checks.end(), id.c_str());
                    QVERIFY2(cause.fault.empty() ||
                                 !runCheck(*check, must(engineWith({cause.fault}))).passed(),
                             id.c_str());
                }
            }
        }
        QCOMPARE(faults.size(), allFaults().size() + 1);
    }

    void termsAreFoundWhole()
    {
        const auto namesIn = [](const QString& text) {
            QStringList names;
            for (const Mention& mention : mentionsIn(text))
                names.append(mention.term->name.text().c_str());
            return names;
        };
        QCOMPARE(namesIn("Semi-implicit Euler's warm starts, implicitly"),
                 (QStringList{"semi-implicit Euler", "warm start"}));
        QCOMPARE(namesIn("用半隐式欧拉和XPBD做热启动"),
                 (QStringList{"semi-implicit Euler", "XPBD", "warm start"}));
        for (const GlossaryTerm& term : glossary())
            QVERIFY2(courseEntry(term.lesson) && isTranslated(term.meaning), term.name.text().c_str());
    }

    void searchTakesEitherLanguageAndOtherNames()
    {
        QVERIFY(lessonsFoundBy("穿模").contains("collisions"));
        QVERIFY(!lessonsFoundBy("ＲＫ４").isEmpty());
        QCOMPARE(lessonsFoundBy("龙格-库塔"), lessonsFoundBy("ＲＫ４"));
        QCOMPARE(lessonsFoundBy("Death  SPIRAL").value(0), "changing-the-step");
        QVERIFY(lessonsFoundBy("zebra (").isEmpty());
    }
};

const bool guideTestRegistered = registerSuite<GuideTest>("guide");

} // namespace dtlab

#include "guide_test.moc"
