#pragma once

#include "lessons/progress/record.h"

namespace dtlab {

/// What the learner's own trials in a lesson have shown: a row for each trial, a column for each option.
struct SelectionTable {
    struct Row {
        int step = 0;
        TableRow trial;
        std::vector<std::optional<Attempt>> cells;
        std::vector<Message> usual;
    };

    std::vector<Option> columns;
    std::vector<Row> rows;
};

SelectionTable selectionTable(const Lesson& lesson, const std::string& key, const Record& record);

/// One line for each cell.
std::string csvOf(const SelectionTable& table, const Translator& translator);

} // namespace dtlab
