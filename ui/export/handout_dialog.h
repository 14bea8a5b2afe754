#pragma once

#include "core/base/progress.h"
#include "lessons/model/course.h"
#include "ui/text/kit.h"

class QWidget;

namespace dtlab {

/// Asks what to make of this lesson or the whole course, and where to put it.
void askForHandout(const Kit& kit, const CourseEntry& lesson, QWidget* parent);

using SaveHandout = std::function<Result<void>(const QString& path, bool withAnswers, const Progress&)>;

/// Likewise for a talk. `name` is suggested for the file.
void askForTalkHandout(const Theme& theme, const QString& name, const SaveHandout& save, QWidget* parent);

} // namespace dtlab
