#include "lessons/progress/selection_table.h"

#include "core/base/text.h"
#include "core/files/writer.h"

#include <algorithm>
#include <cmath>

namespace dtlab {

SelectionTable selectionTable(const Lesson& lesson, const std::string& key, const Record& record)
{
    SelectionTable table;
    for (int index = 0; const LessonStep& step : lesson.steps) {
        if (step.trial) {
            SelectionTable::Row& row = table.rows.emplace_back(SelectionTable::Row{index, *step.trial});
            for (const Option& option : step.firstChoice()->options) {
                if (std::ranges::count(table.columns, option.id, &Option::id) == 0)
                    table.columns.push_back(option);
                if (std::ranges::count(row.trial.usual, option.id) > 0)
                    row.usual.push_back(option.label);
            }
        }
        ++index;
    }
    for (SelectionTable::Row& row : table.rows) {
        const StepRecord* done = record.find(key, lesson.steps[row.step].id);
        for (const Option& column : table.columns)
            row.cells.push_back(done && done->attempts.contains(column.id)
                                    ? std::optional(done->attempts.at(column.id))
                                    : std::nullopt);
    }
    return table;
}

std::string csvOf(const SelectionTable& table, const Translator& translator)
{
    const auto flag = [](bool holds) { return holds ? "true" : "false"; };
    std::string csv = "trial,option,tried,passed,quantity,value,usual_advice\n";
    for (const SelectionTable::Row& row : table.rows) {
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            const std::optional<Attempt>& cell = row.cells[i];
            csv += joined({csvText(row.trial.name.text(translator)),
                           csvText(table.columns[i].label.text(translator)), flag(cell.has_value()),
                           cell ? flag(cell->passed) : "", csvText(row.trial.scoreName.text(translator)),
                           cell && std::isfinite(cell->score) ? exactText(cell->score) : "",
                           flag(std::ranges::count(row.trial.usual, table.columns[i].id) > 0)},
                          ",") +
                   '\n';
        }
    }
    return csv;
}

} // namespace dtlab
