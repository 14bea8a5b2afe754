#pragma once

#include "core/experiment/experiment.h"
#include "core/files/field.h"

namespace dtlab {

/// The key `charts`, whose charts must suit the subject.
Field chartsField(std::vector<ChartKind>& charts, bool isScene);
/// The [figure] table of an experiment file: its style, and each chart's axes. Defaults have no value.
Fields figureFields(Appearance& appearance, bool isScene);

/// The same table as people type it, into a form or after an option: "dpi" to "300", "phase.x" to "-2,2".
using FigureEntries = std::map<std::string, std::string>;

/// Only those that differ from their defaults.
FigureEntries figureEntries(Experiment experiment, const Translator& translator);
void addFigureEntry(Node& table, const std::string& path, const std::string& text, const Place& place);
/// In place of the figure that it had. The place of a mistake is the path of its entry.
Result<Experiment> withFigure(Experiment experiment, const FigureEntries& entries);

} // namespace dtlab
