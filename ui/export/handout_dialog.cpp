#include "ui/export/handout_dialog.h"

#include "lessons/model/students_copy.h"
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
namespace {

struct HandoutFormat {
    QString name;
    QString file; ///< As suggested. A folder's ends in a slash.
    SaveHandout save;
    bool mayHaveAnswers = true;
};

/// Returns its form, for more rows.
QFormLayout* openHandoutDialog(const Theme& theme, const std::vector<HandoutFormat>& formats, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(say("Handout"));
    QComboBox* format = makeCombo(say("Format"));
    for (const HandoutFormat& each : formats)
        format->addItem(each.name);
    format->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* answers = new Switch(theme, say("With answers"));
    answers->setChecked(true);
    QPushButton* cancel = makeButton(say("Cancel"));
    QPushButton* save = makeButton(say("Save…"), "primary");
    save->setDefault(true);

    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(20, 18, 20, 14);
    form->setSpacing(10);
    form->addRow(say("Format"), format);
    form->addRow(QString(), answers);
    form->addRow(makeRow({nullptr, cancel, save}));

    QObject::connect(format, &QComboBox::currentIndexChanged, answers,
                     [=](int index) { answers->setVisible(formats[index].mayHaveAnswers); });
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(save, &QPushButton::clicked, dialog, [=] {
        const HandoutFormat& chosen = formats[format->currentIndex()];
        const bool isFolder = chosen.file.endsWith('/');
        const auto saveAt = [=, withAnswers = answers->isChecked()](const QString& path) {
            return whileWaiting(parent, [&](const Progress& progress) {
                return chosen.save(isFolder ? path + '/' : path, withAnswers, progress);
            });
        };
        dialog->accept();
        askToSave(parent, chosen.file.section('/', 0, 0), isFolder ? say("A new folder") : chosen.name,
                  saveAt);
    });
    QMetaObject::invokeMethod(dialog, &QDialog::open, Qt::QueuedConnection);
    return form;
}

} // namespace

void askForHandout(const Kit& kit, const CourseEntry& lesson, QWidget* parent)
{
    const auto lessons = std::make_shared<std::vector<CourseEntry>>(1, lesson);
    const SaveHandout save = [lessons, typesetter = kit.typesetter](const QString& path, bool withAnswers,
                                                                    const Progress& progress) {
        return saveHandout({*lessons, withAnswers}, path, *typesetter, progress);
    };
    std::vector<HandoutFormat> formats{{say("A PDF with text and figures"), "handout.pdf", save},
                                       {say("A web page with figures that play"), "handout.html", save},
                                       {say("A folder of figures"), "figures/", save}};
    if (!lesson.isShipped())
        formats.push_back({say("A students’ copy, without solutions"), "homework/",
                           [lesson](const QString& path, bool, const Progress&) {
                               return saveStudentsCopy(lesson.folder, path);
                           },
                           false});
    QComboBox* scope = makeCombo(say("Lessons"), {say("This lesson"), say("The whole course")});
    QObject::connect(scope, &QComboBox::currentIndexChanged, scope, [lessons, lesson](int index) {
        *lessons = index == 0 ? std::vector{lesson} : course();
    });
    openHandoutDialog(kit.theme, formats, parent)->insertRow(0, say("Lessons"), scope);
}

void askForTalkHandout(const Theme& theme, const QString& name, const SaveHandout& save, QWidget* parent)
{
    openHandoutDialog(theme,
                      {{say("A PDF with a page for each slide"), name + ".pdf", save},
                       {say("A web page with figures that play"), name + ".html", save}},
                      parent);
}

} // namespace dtlab
