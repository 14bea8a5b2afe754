#pragma once

#include "core/grading/grade.h"

#include <QStringList>

// A report card in words, for the window and the terminal alike.

namespace dtlab {

struct ReportLine {
    QString name;
    QString value;
    std::optional<bool> passed; ///< Only of the graduation checks.
};

QString graduationLine(const ReportCard& card);
std::vector<ReportLine> reportLines(const ReportCard& card);
QStringList findingLines(const ReportCard& card);

/// As in "Line 2: …", or with line 0 the message alone.
QString wordedAtLine(int line, const Message& message);

} // namespace dtlab
