#pragma once

#include "core/equations/equation_subject.h"
#include "core/files/field.h"

namespace dtlab {

/// Fetches, as UTF-8, a file that an experiment names. `mention` says where it was named.
using FileLoader = std::function<Result<std::string>(const std::string& path, const Place& mention)>;

/// The keys that only an experiment on equations has. Without a loader, methods cannot come from files.
/// `inherited` says that the values being read were written for other equations.
Fields equationFields(EquationSubject& subject, const FileLoader& loader = {}, bool inherited = false);

} // namespace dtlab
