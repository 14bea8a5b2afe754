#pragma once

#include "lessons/model/course.h"
#include "ui/text/kit.h"

class QWidget;

namespace dtlab {

/// Asks what to make of this lesson or the whole course, and where to put it.
void askForHandout(const Kit& kit, const CourseEntry& lesson, QWidget* parent);

} // namespace dtlab
