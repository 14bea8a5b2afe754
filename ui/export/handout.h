#pragma once

#include "core/base/progress.h"
#include "core/files/node.h"
#include "lessons/model/course.h"
#include "ui/text/typesetter.h"

namespace dtlab {

struct HandoutRequest {
    std::vector<CourseEntry> lessons;
    bool withAnswers = true;
    Node figureKeys; ///< A [figure] table over every step's own.
};

/// To a path that ends in .pdf or .html, the lessons with their text, formulas and figures; to a folder, the
/// figures alone.
Result<void> saveHandout(const HandoutRequest& request, const QString& path, Typesetter& typesetter,
                         const Progress& progress = {});

} // namespace dtlab
