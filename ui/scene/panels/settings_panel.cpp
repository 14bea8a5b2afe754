#include "ui/scene/panels/settings_panel.h"

#include "core/scenes/scene_keys.h"
#include "core/scenes/variants.h"
#include "ui/document/undo_buttons.h"
#include "ui/scene/panels/key_form.h"
#include "ui/scene/panels/run_chooser.h"
#include "ui/scene/panels/step_dialog.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <tuple>

namespace dtlab {
namespace {

Result<void> readSettings(const Node& keys, SceneSubject& subject)
{
    Reader in;
    Stepping stepping;
    readFields(in, keys, timingFields(stepping) + settingFields(subject.scene));
    return in.finish(stepping).map([&](const Stepping& read) { subject.stepping.overrideWith(read); });
}

Result<void> editAndPlay(SceneSession& session, const std::string& source, const SceneSession::Change& change)
{
    return session.editSettings(source, change).map([&] { session.player().playback().play(); });
}

/// The settings of the whole scene, or of one of its runs.
class SettingsPanel : public QWidget {
public:
    SettingsPanel(const Theme& theme, SceneSession& session)
        : session_(session),
          remove_(makeIconButton(theme, Icon::Bin, say("Delete the run"))),
          add_(makeButton(say("Add a run side by side"))),
          form_(new KeyForm(theme, [this](const Node& keys) { return apply(keys); }))
    {
        QPushButton* source = makeButton(say("Read the engine’s step…"));
        QVBoxLayout* column = makeColumn(this, {14, 8, 14, 12}, 6);
        const auto [undo, redo] = makeUndoButtons(theme, session);
        column->addLayout(makeRow({makeHeading(theme, say("Settings")), nullptr, undo, redo}, 0));
        column->addWidget(add_);
        QHBoxLayout* row = makeRow({makeRunChooser(session, this), remove_}, 2);
        row->setStretch(0, 1);
        column->addLayout(row);
        column->addWidget(form_);
        column->addWidget(source);
        column->addStretch();

        connect(&session, &SceneSession::changed, this, &SettingsPanel::showSettings);
        connect(&session, &SceneSession::runChosen, this, &SettingsPanel::showSettings);
        connect(add_, &QPushButton::clicked, this, &SettingsPanel::addRun);
        connect(remove_, &QToolButton::clicked, this, &SettingsPanel::removeRun);
        connect(source, &QPushButton::clicked, this, [this, theme] {
            openStepDialog(theme, session_.mystery() ? std::vector<std::string>() : session_.faults(), this);
        });
        showSettings();
    }

private:
    void showSettings()
    {
        const SceneSubject whole = session_.experiment();
        const std::optional<std::size_t> run = session_.chosenRun();
        remove_->setVisible(!whole.runs.empty());
        remove_->setEnabled(run.has_value());
        add_->setEnabled(whole.runs.size() < mostSceneRuns);

        SceneSubject subject = session_.chosenSubject();
        const Schedule schedule = scheduleOf(subject.stepping).value();
        // All runs last equally long.
        Stepping shown{.dt = {schedule.dt.front()},
                       .duration = run ? std::nullopt : std::optional(schedule.duration)};
        std::string label = run ? worded(whole.runs[*run].label).toStdString() : "";
        form_->setFields(Fields{field("label", label).called(phrase("Run’s label")).onlyIf(run.has_value())} +
                         timingFields(shown) + settingFields(subject.scene));
    }

    Result<void> apply(const Node& keys)
    {
        const Node& key = keys.items.front();
        const std::optional<std::size_t> run = session_.chosenRun();
        return editAndPlay(session_, key.key, [&](SceneSubject& subject) -> Result<void> {
            if (!run || key.key != "label")
                return changeRun(subject, run, [&](SceneSubject& part) { return readSettings(keys, part); });
            subject.runs[*run].label = key.text.empty() ? Message() : verbatim(key.text);
            return {};
        });
    }

    /// The first time, the scene as it is becomes a run too.
    void addRun()
    {
        std::ignore = editAndPlay(session_, {}, [](SceneSubject& subject) -> Result<void> {
            subject.runs.resize(std::max<std::size_t>(subject.runs.size() + 1, 2));
            return {};
        });
        session_.chooseRun(session_.experiment().runs.size() - 1);
    }

    /// A last run that changes nothing is the scene itself.
    void removeRun()
    {
        std::ignore = editAndPlay(session_, {}, [this](SceneSubject& subject) -> Result<void> {
            subject.runs.erase(subject.runs.begin() +
                               static_cast<std::ptrdiff_t>(session_.chosenRun().value_or(0)));
            if (subject.runs == std::vector<SceneVariation>(1))
                subject.runs.clear();
            return {};
        });
    }

    SceneSession& session_;
    QToolButton* remove_;
    QPushButton* add_;
    KeyForm* form_;
};

} // namespace

Result<void> applySettings(SceneSession& session, const Node& keys)
{
    const auto change = [&](SceneSubject& subject) { return readSettings(keys, subject); };
    return editAndPlay(session, keys.items.front().key, change);
}

QWidget* makeSettingsPanel(const Theme& theme, SceneSession& session)
{
    return new SettingsPanel(theme, session);
}

} // namespace dtlab
