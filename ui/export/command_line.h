#pragma once

#include "core/experiment/experiment.h"

#include <QStringList>

namespace dtlab {

/// The arguments of the `dtlab export` that makes this experiment's figure. Nothing where options
/// cannot say it all, and it takes a file.
std::optional<QStringList> exportOptions(const Experiment& experiment);

/// The whole command, quoted for a shell. Where it takes a file, that is experiment.toml.
QString exportCommand(const Experiment& experiment, const QString& output);

} // namespace dtlab
