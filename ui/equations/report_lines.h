#pragma once

#include "core/grading/grade.h"

#include <QStringList>

// A report card in words, for the window and the terminal alike.

namespace dtlab {

struct ReportLine {
    /// Only the graduation checks have one.
    enum class Mark { None, Passed, Warning, Failed };

    QString name;
    QString value;
    Mark mark = Mark::None;
};

/// Followed by a space, unless there is none.
QString signOf(ReportLine::Mark mark);

QString graduationLine(const ReportCard& card);
std::vector<ReportLine> reportLines(const ReportCard& card);
QStringList findingLines(const std::vector<Finding>& findings);

} // namespace dtlab
