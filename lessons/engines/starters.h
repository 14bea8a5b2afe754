#pragma once

#include "core/base/result.h"

#include <QString>

#include <vector>

namespace dtlab {

/// A file that a user can start from.
struct EngineStarter {
    std::string id;
    Message summary;
    QString resource;
    std::string fileName;
    std::string compile; ///< Empty if there is nothing to compile. {} is the file, and {program} its result.
    std::string command;
};

const std::vector<EngineStarter>& engineStarters();
Result<void> writeStarter(const EngineStarter& starter, const QString& path);
/// One of a starter's two commands, for the file at this path.
std::string withStarterPath(const std::string& pattern, const QString& path);

} // namespace dtlab
