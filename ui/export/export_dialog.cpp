#include "ui/export/export_dialog.h"

#include "ui/text/language.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>

namespace dtlab {

QStringList themeNames()
{
    return {say("Light"), say("Dark"), say("Projector")};
}

ExportDialog::ExportDialog(Kit kit, Figure figure, int chart, QWidget* parent)
    : QDialog(parent),
      kit_(std::move(kit)),
      figure_(std::move(figure)),
      title_(new QLineEdit(worded(figure_.title))),
      charts_(makeCombo(say("Charts"), {say("All charts")})),
      size_(makeCombo(say("Size"))),
      theme_(makeCombo(say("Theme"), themeNames())),
      format_(makeCombo(say("Format"), {"PNG", "SVG", "PDF"})),
      preview_(new QLabel)
{
    setWindowTitle(say("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    title_->setAccessibleName(say("Title"));
    for (const Chart& each : figure_.charts)
        charts_->addItem(worded(each.title));
    charts_->setCurrentIndex(chart + 1);
    for (const QSize size :
         {QSize(1600, 900), QSize(1920, 1080), QSize(3840, 2160), QSize(1600, 1200), QSize(1200, 1200)})
        size_->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    preview_->setFixedSize(QSize(768, 432).boundedTo(parent->size() - QSize(80, 230)));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setProperty("role", "tinted");
    preview_->setAccessibleName(say("Preview"));

    auto* options = new QGridLayout;
    options->setVerticalSpacing(3);
    for (QWidget* option : std::initializer_list<QWidget*>{title_, charts_, size_, theme_, format_}) {
        const int place = options->count() / 2;
        options->addWidget(makeLabel(option->accessibleName(), kit_.theme.font(12), "quiet"), 0, place);
        options->addWidget(option, 1, place);
    }
    QPushButton* copy = makeButton(say("Copy"));
    QPushButton* cancel = makeButton(say("Cancel"));
    QPushButton* save = makeButton(say("Save…"), "primary");
    save->setDefault(true);
    QVBoxLayout* column = makeColumn(this, {16, 16, 16, 14}, 12);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(preview_, 0, Qt::AlignHCenter);
    column->addLayout(options);
    column->addLayout(makeRow({copy, nullptr, cancel, save}));

    for (QComboBox* option : {charts_, size_, theme_})
        connect(option, &QComboBox::currentIndexChanged, this, &ExportDialog::showPreview);
    connect(title_, &QLineEdit::textEdited, this, &ExportDialog::showPreview);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &ExportDialog::askWhere);
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setImage(figureImage(chosenFigure(), chosenSheet(), chosenKit()));
        accept();
    });
    showPreview();
    save->setFocus();
}

Figure ExportDialog::chosenFigure() const
{
    Figure figure = figure_;
    figure.title = verbatim(title_->text().toStdString());
    if (charts_->currentIndex() > 0)
        figure.charts = {figure_.charts[charts_->currentIndex() - 1]};
    return figure;
}

Sheet ExportDialog::chosenSheet() const
{
    return {size_->currentData().toSize()};
}

Kit ExportDialog::chosenKit() const
{
    return {themes()[theme_->currentIndex()], kit_.typesetter};
}

void ExportDialog::showPreview()
{
    const QSize fitted = chosenSheet().size.scaled((preview_->size() - QSize(16, 16)) * devicePixelRatio(),
                                                   Qt::KeepAspectRatio);
    QImage image = figureImage(chosenFigure(), {fitted}, chosenKit());
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::askWhere()
{
    const Figure figure = chosenFigure();
    const QString name =
        figure.charts.size() == 1 ? QString::fromStdString(infoOn(figure.charts[0].kind).id) : "figure";
    askToSave(this, name + '.' + format_->currentText().toLower(), format_->currentText(),
              [this, figure](const QString& path) {
                  return saveFigure(figure, path, chosenSheet(), chosenKit()).map([this] { accept(); });
              });
}

} // namespace dtlab
