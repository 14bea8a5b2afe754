#pragma once

#include "ui/export/figure.h"
#include "ui/text/kit.h"
#include "ui/widgets/background_job.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace dtlab {

class FigureForm;
class FigurePreview;

/// Shows a figure as it will be saved. It runs the experiment just as `dtlab export` does, so the two make
/// the same file.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Kit kit, const Experiment& experiment, QWidget* parent);

signals:
    /// The figure has been saved, copied or annotated, and its style is worth keeping.
    void exported(const dtlab::Experiment& experiment);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeFoot();
    void restyle();
    void showFigure();
    /// The figure can be saved or copied only while the preview shows what the form says.
    void setReady(bool ready);
    void showTrouble(const Message& trouble);
    void showCommand();
    QString suggestedName() const;
    void copy();
    Result<void> save(const QString& path);
    void finish();

    Kit kit_;
    FigureForm* form_;
    FigurePreview* preview_;
    QLabel* facts_;
    QComboBox* format_;
    QLineEdit* command_;
    QPushButton* copy_;
    QPushButton* save_;

    Experiment experiment_; ///< The latest that the form described.
    std::optional<Figure> figure_;
    std::optional<Experiment> ranAs_; ///< What `figure_` shows, apart from its looks.
    QTimer pause_;
    BackgroundJob running_;
};

} // namespace dtlab
