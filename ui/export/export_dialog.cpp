#include "ui/export/export_dialog.h"

#include "core/base/stop.h"
#include "core/experiment/experiment_file.h"
#include "ui/export/command_line.h"
#include "ui/export/figure_files.h"
#include "ui/export/figure_form.h"
#include "ui/export/figure_looks.h"
#include "ui/export/figure_preview.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/file_prompts.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/waiting.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

namespace dtlab {
namespace {

/// All that decides the curves. Only a change in this needs another run.
Experiment withoutLooks(Experiment experiment)
{
    experiment.figure = {.charts = experiment.figure.charts, .moment = experiment.figure.moment};
    return experiment;
}

} // namespace

ExportDialog::ExportDialog(Kit kit, const Experiment& experiment, QWidget* parent)
    : QDialog(parent),
      kit_(std::move(kit)),
      form_(new FigureForm(kit_.theme, experiment)),
      preview_(new FigurePreview(kit_)),
      facts_(makeLabel({}, kit_.theme.font(12), "quiet")),
      format_(makeCombo(say("Format"))),
      command_(new QLineEdit),
      copy_(makeButton(say("Copy the picture"))),
      save_(makeButton(say("Save…"), "primary")),
      experiment_(experiment)
{
    setWindowTitle(say("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    facts_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    facts_->setAlignment(Qt::AlignCenter);

    auto* left = new QWidget;
    QVBoxLayout* shown = makeColumn(left, {14, 14, 14, 8}, 6);
    shown->addWidget(preview_, 1);
    shown->addWidget(facts_);
    QScrollArea* right = makeSidePanel(form_);
    right->setFixedWidth(kit_.theme.px(345));
    QVBoxLayout* column = makeColumn(this, {}, 0);
    column->addLayout(makeRow({left, right}, 0), 1);
    column->addWidget(makeFoot());
    resize((QSize(1280, 860) * kit_.theme.zoom).boundedTo(parent->size() - QSize(24, 30)));

    pause_.setSingleShot(true);
    pause_.setInterval(120);
    connect(&pause_, &QTimer::timeout, this, &ExportDialog::restyle);
    connect(form_, &FigureForm::changed, this, [this] {
        setReady(false);
        pause_.start();
    });
    connect(preview_, &FigurePreview::annotated, form_, &FigureForm::setAnnotations);
    // Annotations are work, which closing the dialog by mistake must not lose.
    const auto keepOnClosing = [this] {
        connect(this, &QDialog::rejected, this,
                [this] { emit exported(form_->experiment().value_or(experiment_)); });
    };
    connect(preview_, &FigurePreview::annotated, this, keepOnClosing, Qt::SingleShotConnection);
    connect(&running_, &BackgroundJob::progressed, this, [this](double share) {
        facts_->setText(say("Computing") + QString(" %1%").arg(qRound(100 * share)));
    });
    restyle();
}

QWidget* ExportDialog::makeFoot()
{
    for (const auto& [name, ending] : {std::pair(QString("PNG"), ".png"),
                                       {"SVG", ".svg"},
                                       {"PDF", ".pdf"},
                                       {say("Animated GIF"), ".gif"},
                                       {say("MP4 video"), ".mp4"},
                                       {say("Numbered frames"), "-frames/"},
                                       {say("Data as CSV"), ".csv"},
                                       {say("Orders as LaTeX"), ".tex"},
                                       {say("Experiment"), ".toml"}})
        format_->addItem(name, ending);
    command_->setReadOnly(true);
    command_->setFont(kit_.theme.codeFont(12));
    command_->setAccessibleName(say("The command that makes the same file"));
    command_->setToolTip(command_->accessibleName());
    QToolButton* copyCommand = makeIconButton(kit_.theme, Icon::Copy, say("Copy the command"));
    QPushButton* cancel = makeButton(say("Cancel"));
    for (QPushButton* button : {copy_, cancel, save_}) // Enter in a field must end nothing.
        button->setAutoDefault(false);

    // The window remembers it for the next figure.
    format_->setCurrentIndex(parent()->property("exportFormat").toInt());
    connect(format_, &QComboBox::currentIndexChanged, this, [this](int index) {
        parent()->setProperty("exportFormat", index);
        showCommand();
    });
    connect(copyCommand, &QToolButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(command_->text()); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(copy_, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(save_, &QPushButton::clicked, this, [this] {
        askToSave(this, suggestedName().remove('/'), format_->currentText(),
                  [this, inFolder = isFolderPath(suggestedName())](const QString& path) {
                      return save(inFolder ? path + '/' : path);
                  });
    });

    auto* foot = new QWidget;
    foot->setObjectName("footer");
    QVBoxLayout* column = makeColumn(foot, {14, 9, 14, 10}, 7);
    column->addLayout(makeRow({command_, copyCommand}, 3));
    column->addLayout(makeRow({copy_, nullptr, format_, cancel, save_}));
    return foot;
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/)
{
    pause_.start();
}

void ExportDialog::restyle()
{
    const Result<Experiment> described = form_->experiment();
    running_.cancel();
    if (!described) {
        showTrouble(described.error());
        return;
    }
    experiment_ = *described;
    showCommand();
    if (withoutLooks(experiment_) == ranAs_) {
        showFigure();
        return;
    }
    setReady(false);
    running_.start([this, experiment = experiment_](const Progress& progress) -> std::function<void()> {
        // Closing must not wait for a slow step. But the microscope can explain only a step that is complete.
        std::optional<StopSignal> stop;
        if (!isUnderMicroscope(experiment))
            stop.emplace(running_.cancelFlag());
        return [this, key = withoutLooks(experiment), figure = runForFigure(experiment, progress)] {
            if (!figure) {
                showTrouble(figure.error());
                return;
            }
            ranAs_ = key;
            figure_ = *figure;
            showFigure();
        };
    });
}

void ExportDialog::showFigure()
{
    if (!figure_)
        return;
    figure_->experiment.figure = experiment_.figure;
    form_->setUsualTitle(worded(figure_->title));
    const Result<void> shown = sheetSize(*figure_, *kit_.typesetter).and_then([&](QSize size) {
        const QSizeF printed = QSizeF(size) * 25.4 / experiment_.figure.dpi;
        facts_->setText(QString("%1 × %2 px · %3 × %4 mm")
                            .arg(size.width())
                            .arg(size.height())
                            .arg(withDecimals(printed.width(), 0), withDecimals(printed.height(), 0)));
        return preview_->showFigure(*figure_);
    });
    if (!shown) {
        showTrouble(shown.error());
        return;
    }
    if (const Message mistake = texMistakeIn(*figure_, *kit_.typesetter); !mistake.empty())
        facts_->setText("⚠ " + worded(mistake));
    setReady(!pause_.isActive());
}

void ExportDialog::setReady(bool ready)
{
    save_->setEnabled(ready);
    copy_->setEnabled(ready);
}

void ExportDialog::showTrouble(const Message& trouble)
{
    preview_->showTrouble(trouble);
    facts_->clear();
    setReady(false);
}

void ExportDialog::showCommand()
{
    const bool takesFile = !exportOptions(experiment_);
    command_->setText(exportCommand(experiment_, suggestedName().replace(".toml", ".png")) +
                      (takesFile ? "   # " + say("first save it in the format “Experiment”") : ""));
    command_->setCursorPosition(0);
}

QString ExportDialog::suggestedName() const
{
    const QString ending = format_->currentData().toString();
    const std::vector<ChartKind>& charts = experiment_.figure.charts;
    return (ending == ".toml"    ? "experiment"
            : charts.size() == 1 ? QString::fromStdString(infoOn(charts[0]).id)
                                 : "figure") +
           ending;
}

void ExportDialog::copy()
{
    const Result<void> copied = whileWaiting(this, [&](const Progress& progress) {
        return figureImage(figure_.value_or(Figure{}), *kit_.typesetter, 1, progress)
            .map([this](const QImage& image) {
                QGuiApplication::clipboard()->setImage(image);
                finish();
            });
    });
    if (!copied)
        showProblem(this, copied.error());
}

Result<void> ExportDialog::save(const QString& path)
{
    if (path.endsWith(".toml", Qt::CaseInsensitive))
        return writeExperiment(experiment_)
            .and_then(
                [&](const std::string& text) { return writeFile(path, QByteArray::fromStdString(text)); })
            .map([this] { finish(); });
    return whileWaiting(this, [&](const Progress& progress) {
        return saveFigure(figure_.value_or(Figure{}), path, *kit_.typesetter, progress).map([this] {
            finish();
        });
    });
}

void ExportDialog::finish()
{
    emit exported(experiment_);
    QTimer::singleShot(0, this, &QDialog::accept);
}

} // namespace dtlab
