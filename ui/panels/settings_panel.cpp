#include "ui/panels/settings_panel.h"

#include "core/experiment/edit_scene.h"
#include "core/experiment/plan.h"
#include "core/files/reader.h"
#include "ui/panels/key_form.h"
#include "ui/panels/step_dialog.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

namespace dtlab {

Result<void> applySettings(SceneSession& session, const Node& keys)
{
    const Node& entry = keys.items.front();
    const auto change = [&](Experiment& experiment, Scene& scene) -> Result<void> {
        if (entry.key != "dt" && entry.key != "duration")
            return setSettingKeys(scene, keys);
        Reader in;
        const double value = in.number(entry, positive);
        return in.finish(entry.key == "dt" ? Stepping{.dt = {value}} : Stepping{.duration = value})
            .map([&](const Stepping& stepping) { experiment.stepping.overrideWith(stepping); });
    };
    return session.editSettings(entry.key, change).map([&] { session.player().playback().play(); });
}

QWidget* makeSettingsPanel(const Theme& theme, SceneSession& session)
{
    auto* panel = new QWidget;
    auto* form = new KeyForm(theme, [&session](const Node& keys) { return applySettings(session, keys); });
    QPushButton* source = makeButton(say("Read the engine’s step…"));
    QVBoxLayout* column = makeColumn(panel, {14, 12, 14, 12}, 10);
    column->addWidget(form);
    column->addWidget(source);
    column->addStretch();

    const auto show = [&session, form] {
        const Schedule schedule = scheduleOf(steppingOf(session.experiment())).value();
        Node keys = settingKeys(session.scene());
        keys.items.insert(keys.items.begin(),
                          {{.kind = Node::Kind::Number, .key = "dt", .number = schedule.dt.front()},
                           {.kind = Node::Kind::Number, .key = "duration", .number = schedule.duration}});
        form->setKeys(keys);
    };
    QObject::connect(&session, &SceneSession::changed, form, show);
    QObject::connect(source, &QPushButton::clicked, panel, [theme, &session, panel] {
        openStepDialog(theme, session.mystery() ? std::vector<std::string>() : session.faults(), panel);
    });
    show();
    return panel;
}

} // namespace dtlab
