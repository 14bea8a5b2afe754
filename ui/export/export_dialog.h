#pragma once

#include "ui/export/figure_files.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace dtlab {

/// Shows a figure as it will be saved, and saves it as PNG, SVG or PDF.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `chart` is the one to choose at first, or -1 for all.
    ExportDialog(Kit kit, Figure figure, int chart, QWidget* parent);

private:
    Figure chosenFigure() const;
    Sheet chosenSheet() const;
    Kit chosenKit() const;
    void showPreview();
    void askWhere();

    Kit kit_;
    Figure figure_;
    QLineEdit* title_;
    QComboBox* charts_;
    QComboBox* size_;
    QComboBox* theme_;
    QComboBox* format_;
    QLabel* preview_;
};

/// In the order of themes().
QStringList themeNames();

} // namespace dtlab
