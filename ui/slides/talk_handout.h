#pragma once

#include "core/base/progress.h"
#include "lessons/talk/talk.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// To a .pdf with a page for each slide, or to one .html page. The lecturer's notes are left out.
Result<void> saveTalkHandout(const Talk& talk, bool withAnswers, const QString& path, Typesetter& typesetter,
                             const Progress& progress = {});

} // namespace dtlab
