#include "ui/scene/panels/run_chooser.h"

#include "core/scenes/variants.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QComboBox>

namespace dtlab {

QComboBox* makeRunChooser(SceneSession& session, QWidget* parent)
{
    QComboBox* list = makeCombo(say("Which run to change"));
    list->setParent(parent);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto fill = [list, &session] {
        const SceneSubject whole = session.experiment();
        list->clear();
        list->addItem(say("Change all runs"));
        for (std::size_t run = 0; run < whole.runs.size(); ++run)
            list->addItem(say("Only: %1").arg(worded(labelOfRun(whole, run))));
        const std::optional<std::size_t> chosen = session.chosenRun();
        list->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
        list->setHidden(whole.runs.empty());
    };
    QObject::connect(&session, &SceneSession::changed, list, fill);
    QObject::connect(&session, &SceneSession::runChosen, list, fill);
    QObject::connect(list, &QComboBox::activated, &session, [&session](int item) {
        session.chooseRun(item > 0 ? std::optional<std::size_t>(item - 1) : std::nullopt);
    });
    fill();
    return list;
}

} // namespace dtlab
