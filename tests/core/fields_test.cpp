#include "core/catalogue/catalogue.h"
#include "core/files/write_toml.h"
#include "core/scenes/edit_scene.h"
#include "core/scenes/object_keys.h"
#include "core/scenes/scene_keys.h"
#include "tests/support/scene_runs.h"

namespace dtlab {

namespace {

enum class Hinge { Stiff, Loose };

struct Door {
    double width = 0.9;
    std::optional<int> hinges;
    Hinge kind = Hinge::Stiff;
    std::vector<int> keyholes;

    bool operator==(const Door&) const = default;
};

Fields doorFields(Door& door)
{
    const Keywords<Hinge> kinds{{Hinge::Loose, "loose"}, {Hinge::Stiff, "stiff"}}; // Not in the enum's order.
    return {field("width", door.width, positive), field("hinges", door.hinges, Bounds{1, 4}),
            field("kind", door.kind, kinds), field("keyholes", door.keyholes)};
}

Result<Door> doorFrom(const std::string& toml)
{
    Reader in;
    Door door;
    readFields(in, must(parseToml(toml, "door.toml")), doorFields(door));
    return in.finish(door);
}

} // namespace

class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void oneRowReadsChecksAndWritesAKey()
    {
        Door door = must(doorFrom("kind = 'Loose'\nwidth = '1/3'\nkeyholes = [2, 5]"));
        QVERIFY(door == (Door{1.0 / 3, {}, Hinge::Loose, {2, 5}}));
        QCOMPARE(writeToml(tableOf(doorFields(door))),
                 "width = \"1/3\"\nkind = \"loose\"\nkeyholes = [2, 5]\n");
        VERIFY_CONTAINS(mistakeIn(doorFrom("\nhinges = 5")), "line 2: “hinges” may be at most 4");
        VERIFY_CONTAINS(mistakeIn(doorFrom("hinges = 2.5")), "whole number");
        VERIFY_CONTAINS(mistakeIn(doorFrom("kind = 'lose'")), "“loose”");
    }

    /// The inspector shows only what has a label, so a row without one could not be edited there.
    void everyKeyOfAnObjectAndOfTheSettingsHasALabel()
    {
        SceneSubject subject;
        for (const Keyword<ObjectKind>& kind : objectKinds()) {
            const int object = insertObject(subject, kind.value);
            QVERIFY(kindOf(subject.scene, object) == kind.value);
            for (const Field& key : objectFields(subject.scene, object) + settingFields(subject.scene))
                QVERIFY2(!key.label.empty() || key.name == "label", key.name.c_str());
        }
    }

    void keysReadBackAsAnEqualSceneWithoutAnyText()
    {
        for (const ShippedFile& file : shippedScenes()) {
            SceneExperiment original = must(sceneExperiment(file.id));
            QCOMPARE(std::exchange(original.shipped, {}), file.id);
            original.scene.settings.substeps = original.scene.substeps(); // A file spells it out.
            SceneExperiment again = sceneIn(must(readExperiment({must(keysOf(original))})));
            QVERIFY2(again == original, file.id.c_str());
            visitObject(again.scene, 0, [](ObjectSpec& spec) { spec.mass *= 2; });
            QVERIFY(again != original);
        }
    }

    void aSceneIsShippedByItsOriginAndNotByItsTitle()
    {
        const std::string title = must(sceneExperiment("stack")).title.text();
        QCOMPARE(sceneOf(QString::fromStdString("title = '" + title + "'\n[[box]]")).shipped, "");
        QCOMPARE(sceneOf("scene = 'stack'\nset.gravity = 1").shipped, "stack");
        QCOMPARE(sceneOf("scene = 'stack'\n[[box]]").shipped, "");
    }

    void equationsAreEqualFromAnyPlace()
    {
        const EquationExperiment spring = equationsOf("equations = \"x'' = -k x\"\nset.k = 2");
        QVERIFY(spring == equationsOf("\n\nset.k = 2.0\nequations = [\"x'' = -k x\"]"));
        QVERIFY(spring != equationsOf("equations = \"x'' = -k x\"\nset.k = 3"));
        QVERIFY(spring != equationsOf("equations = \"x'' = k x\"\nset.k = 2"));
    }
};

const bool fieldsTestRegistered = registerSuite<FieldsTest>("fields");

} // namespace dtlab

#include "fields_test.moc"
