#include "ui/export/handout_dialog.h"

#include "ui/export/handout.h"
#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"
#include "ui/widgets/waiting.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QPushButton>

namespace dtlab {

void askForHandout(const Kit& kit, const CourseEntry& lesson, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(say("Handout"));
    QComboBox* scope = makeCombo(say("Lessons"), {say("This lesson"), say("The whole course")});
    QComboBox* format =
        makeCombo(say("Format"), {say("A PDF with text and figures"), say("A folder of figures")});
    auto* answers = new Switch(kit.theme, say("With answers"));
    answers->setChecked(true);
    QPushButton* cancel = makeButton(say("Cancel"));
    QPushButton* save = makeButton(say("Save…"), "primary");
    save->setDefault(true);

    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(20, 18, 20, 14);
    form->setSpacing(10);
    form->addRow(say("Lessons"), scope);
    form->addRow(say("Format"), format);
    form->addRow(QString(), answers);
    form->addRow(makeRow({nullptr, cancel, save}));

    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(save, &QPushButton::clicked, dialog, [=, typesetter = kit.typesetter] {
        const HandoutRequest request{scope->currentIndex() == 0 ? std::vector{lesson} : course(),
                                     answers->isChecked()};
        const bool inFolder = format->currentIndex() == 1;
        dialog->accept();
        askToSave(parent, inFolder ? "figures" : "handout.pdf", inFolder ? say("A new folder") : "PDF",
                  [=](const QString& path) {
                      return whileWaiting(parent, [&](const Progress& progress) {
                          return saveHandout(request, inFolder ? path + '/' : path, *typesetter, progress);
                      });
                  });
    });
    dialog->open();
}

} // namespace dtlab
