#include "app/asked_experiment.h"
#include "app/command_words.h"
#include "app/commands.h"
#include "app/json.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"
#include "ui/equations/report_lines.h"
#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {
namespace {

Result<Method> methodCalled(const std::string& name, const Arguments& arguments)
{
    const QString path = QString::fromStdString(name);
    if (name.find_first_of("./\\") == std::string::npos && !isExistingPath(name))
        return shippedMethod(name);
    return readTextFile(path)
        .and_then([&](const std::string& text) { return withRoleNames(text, name, arguments); })
        .and_then([&](const std::string& text) { return readMethodFile(text, name); });
}

Json jsonOf(const std::vector<Finding>& findings)
{
    Json list = Json::array();
    for (const Finding& finding : findings)
        list.push_back({{"line", finding.line > 0 ? Json(finding.line) : Json()},
                        {"message", worded(finding.message).toStdString()}});
    return list;
}

/// The keys that are the columns of --csv too.
Json jsonOf(const ReportCard& card)
{
    return {{"matches", card.matches},
            {"order", card.order},
            {"order_with_damping", card.orderWithDamping},
            {"order_with_forcing", card.orderWithForcing},
            {"symplectic", card.symplectic},
            {"reversible", card.reversible},
            {"stability_limit", card.stabilityLimit},
            {"cost", card.cost},
            {"spring_growth", card.springGrowth},
            {"free_fall", card.freeFall},
            {"hitched_fall", card.hitchedFall},
            {"graduated", card.graduated()},
            {"findings", jsonOf(card.findings)}};
}

Json jsonWithReading(const ReportCard& card)
{
    Json all = jsonOf(card);
    all["read_as"] = Json::object();
    for (const auto& [role, name] : card.reading.roles)
        all["read_as"][role] = name;
    all["rule"] = card.reading.lines.empty() ? Json() : Json(card.reading.statements("\n"));
    all["notes"] = jsonOf(card.reading.notes);
    if (!card.ifStored.empty())
        all["if_stored"] = jsonOf(card.ifStored[0]);
    return all;
}

/// The same keys, with lists as text.
std::string csvRow(const std::string& name, bool passed, const Result<ReportCard>& card)
{
    std::string row = csvText(name) + (passed ? ",true" : ",false");
    const Json all = jsonOf(card.value_or(ReportCard{}));
    for (const auto& entry : all.items()) {
        row += ',';
        if (card && !entry.value().is_array() && entry.value().dump() != "null")
            row += entry.value().dump();
        else if (card && entry.key() == "matches")
            row += joined(card->matches, " ");
        else if (card && entry.key() == "findings")
            row += csvText(findingLines(card->findings).join(' ').toStdString());
    }
    return row + ',' + (card ? "" : csvText(reported(card.error()).section('\n', 0, 0).toStdString())) + '\n';
}

void printCard(const std::string& name, const ReportCard& card)
{
    printLine(say("%1: %2").arg(QString::fromStdString(name), graduationLine(card)));
    if (card.reading.isCode) {
        QStringList roles;
        for (const auto& [role, filler] : card.reading.roles)
            roles.append(QString::fromStdString(role) + " = " + QString::fromStdString(filler));
        printLine("    " + say("Read as: %1").arg(roles.join(", ")));
        for (const auto& [line, text] : card.reading.lines)
            printLine(QString("    %1 | ").arg(line, 4) + QString::fromStdString(text));
    }
    for (const QString& note : findingLines(card.reading.notes))
        printLine("  · " + note);
    for (const ReportLine& line : reportLines(card))
        printLine("  " + signOf(line.mark).leftJustified(2) + say("%1: %2").arg(line.name, line.value));
    for (const QString& finding : findingLines(card.findings))
        printLine("  ! " + finding);
}

} // namespace

Result<Exit> gradeCommand(const Arguments& arguments)
{
    if (arguments.files.empty())
        return failure(phrase("Name a method to grade: a rule file, a tableau file or an id."));
    const Result<Method> expected =
        arguments.expect.empty() ? Method{} : shippedMethod(arguments.expect, {"--expect"});
    if (!expected)
        return failure(expected.error());
    if (arguments.csv) {
        const Json keys = jsonOf(ReportCard());
        print("file,passed");
        for (const auto& entry : keys.items())
            print(',' + entry.key());
        print(",error\n");
    }

    Exit status = Exit::Done;
    Json all = Json::array();
    const Progress progress = terminalProgress();
    for (const std::string& name : arguments.files) {
        const Result<ReportCard> card = methodCalled(name, arguments).map(grade);
        const bool passed =
            card &&
            (expected->id.empty() ? card->graduated() : std::ranges::count(card->matches, expected->id) > 0);
        status = std::max(status, !card ? Exit::BadInput : passed ? Exit::Done : Exit::Failed);
        Json& entry = all.emplace_back(Json{{"file", name}, {"passed", passed}});
        entry.update(card ? jsonWithReading(*card) : Json{{"error", reported(card.error()).toStdString()}});
        if (!card)
            warn(card.error());
        else if (arguments.csv) // Its columns have no room for them.
            for (const auto& [line, message] : card->reading.notes)
                warn(message.at({name, line}));
        if (arguments.csv)
            print(csvRow(name, passed, card));
        else if (card && !arguments.json)
            printCard(name, *card);
        goOn(progress, static_cast<double>(all.size()) / static_cast<double>(arguments.files.size()));
    }
    if (arguments.json && (all.size() > 1 || status != Exit::BadInput))
        print((all.size() == 1 ? all[0] : all).dump(2) + '\n');
    return status;
}

} // namespace dtlab
