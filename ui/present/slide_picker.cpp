#include "ui/present/slide_picker.h"

#include "ui/slides/thumbnails.h"
#include "ui/text/language.h"
#include "ui/widgets/parts.h"

#include <QDialog>

namespace dtlab {

QDialog* makeSlidePicker(const Kit& kit, Presentation& presentation, QWidget* window)
{
    constexpr int columns = 5;
    auto* dialog = new QDialog(window, Qt::Dialog | Qt::FramelessWindowHint);
    dialog->setWindowTitle(say("Go to a slide"));
    dialog->setGeometry(window->geometry());
    auto* slides = new Thumbnails(kit, (dialog->width() - 70) / columns - 18, false);
    slides->setViewMode(QListView::IconMode);
    slides->setMovement(QListView::Static);
    slides->setResizeMode(QListView::Adjust);
    std::vector<Thumbnails::Entry> entries;
    for (const Slide& slide : presentation.talk())
        entries.push_back({QString("%1 · %2")
                               .arg(entries.size() + 1)
                               .arg(QString::fromStdString(slide.heading(currentLanguage()))),
                           slide});
    slides->setEntries(std::move(entries));
    QVBoxLayout* column = makeColumn(dialog, {12, 12, 12, 0}, 4);
    column->addWidget(makeLabel(dialog->windowTitle(), kit.theme.font(18, QFont::Bold)));
    column->addWidget(slides);

    const auto go = [dialog, &presentation](const QModelIndex& index) {
        dialog->accept();
        presentation.goTo(index.row());
    };
    QObject::connect(slides, &QListWidget::clicked, dialog, go);
    QObject::connect(slides, &QListWidget::activated, dialog, go);
    const auto follow = [slides, &presentation] {
        if (!slides->isVisible())
            slides->setCurrentRow(presentation.index());
    };
    QObject::connect(&presentation, &Presentation::moved, slides, follow);
    follow();
    return dialog;
}

} // namespace dtlab
