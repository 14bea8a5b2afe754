#pragma once

#include "core/experiment/figure_keys.h"
#include "ui/style/theme.h"

#include <QWidget>

#include <functional>
#include <map>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace dtlab {

/// A field for each key of an experiment's figure. What is typed is read as a file's would be.
class FigureForm : public QWidget {
    Q_OBJECT

public:
    FigureForm(Theme theme, Experiment experiment);

    /// With the figure that the fields describe, or why they describe none.
    Result<Experiment> experiment() const;
    /// What the title is where none is typed.
    void setUsualTitle(const QString& title);

    void setAnnotations(ChartKind chart, std::vector<ChartAnnotation> annotations);

signals:
    void changed();

private:
    void addChartChips();
    void addSizeRows();
    void addLookRows();
    void addAxesRows();
    void addSection(const QString& name);
    /// `key` of the figure, or if it starts with a dot, of the chart that is picked.
    QLineEdit* makeField(const QString& name, const std::string& key, const QString& placeholder);
    /// Likewise, in a row of its own.
    void addField(const QString& name, const std::string& key, const QString& placeholder);
    QWidget* makeSwitch(const QString& name, const std::string& key, bool isUsuallyOn = false);
    /// Its first choice is the usual one, for which there is no entry.
    QComboBox* addChoice(const QString& name, const std::string& key,
                         const std::function<QList<std::pair<QString, QString>>()>& namesAndWords);
    /// Those of the figure, by name and id.
    QList<std::pair<QString, QString>> chosenCharts() const;
    void applyPreset(const std::string& id);
    void setUnit(bool millimetres);

    std::string pathOf(const std::string& key) const;
    QString entry(const std::string& key) const;
    /// An empty text brings the default back.
    void setEntry(const std::string& key, const QString& text);
    /// Runs now, and whenever the entries change other than by typing.
    void follow(const std::function<void()>& show);
    void showEntries();

    Theme theme_;
    Experiment experiment_;
    FigureEntries entries_;
    QFormLayout* form_;
    QComboBox* picked_;
    std::map<std::string, QString> fieldNames_; ///< By the paths of their entries.
    QLineEdit* title_ = nullptr;
    std::vector<std::function<void()>> followers_;
};

/// In the order of themes().
QStringList themeNames();

} // namespace dtlab
