#include "ui/scene/panels/settings_panel.h"

#include "core/scenes/scene_keys.h"
#include "ui/document/undo_buttons.h"
#include "ui/scene/panels/key_form.h"
#include "ui/scene/panels/step_dialog.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

namespace dtlab {

Result<void> applySettings(SceneSession& session, const Node& keys)
{
    const auto change = [&](SceneSubject& subject) {
        Reader in;
        Stepping stepping;
        readFields(in, keys, timingFields(stepping) + settingFields(subject.scene));
        return in.finish(stepping).map([&](const Stepping& read) { subject.stepping.overrideWith(read); });
    };
    return session.editSettings(keys.items.front().key, change).map([&] {
        session.player().playback().play();
    });
}

QWidget* makeSettingsPanel(const Theme& theme, SceneSession& session)
{
    auto* panel = new QWidget;
    auto* form = new KeyForm(theme, [&session](const Node& keys) { return applySettings(session, keys); });
    QPushButton* source = makeButton(say("Read the engine’s step…"));
    QVBoxLayout* column = makeColumn(panel, {14, 8, 14, 12}, 6);
    const auto [undo, redo] = makeUndoButtons(theme, session);
    column->addLayout(makeRow({makeHeading(theme, say("Settings")), nullptr, undo, redo}, 0));
    column->addWidget(form);
    column->addWidget(source);
    column->addStretch();

    const auto show = [&session, form] {
        SceneSubject subject = session.experiment();
        const Schedule schedule = scheduleOf(subject.stepping).value();
        Stepping shown{.dt = {schedule.dt.front()}, .duration = schedule.duration};
        form->setFields(timingFields(shown) + settingFields(subject.scene));
    };
    QObject::connect(&session, &SceneSession::changed, form, show);
    QObject::connect(source, &QPushButton::clicked, panel, [theme, &session, panel] {
        openStepDialog(theme, session.mystery() ? std::vector<std::string>() : session.faults(), panel);
    });
    show();
    return panel;
}

} // namespace dtlab
