#include "core/base/text.h"
#include "core/code/read_code.h"
#include "core/files/field.h"
#include "core/language/tex.h"
#include "core/stepping/method.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// Reads a Method from a file or from keys, and writes its keys.

namespace dtlab {
namespace {

constexpr int mostStages = 64;

void readFormula(Reader& reader, const Node& node, Method& method)
{
    std::vector<std::pair<std::string, const Formula*>> known;
    for (const Formula& formula : formulas())
        known.emplace_back(formula.name, &formula);
    known.insert(known.end(), {{"tableau", nullptr}, {"rule", nullptr}});
    method.formula = reader.meaning(node, known);
    method.isRule = lowerCase(trimmed(node.text)) == "rule";
}

std::vector<double> readWeights(Reader& reader, const Node& list)
{
    const std::size_t stages = Reader::list(list).size();
    if (stages == 0 || stages > mostStages)
        reader.fail(phrase("A tableau has from 1 to %1 stages.").arg(mostStages), list);
    return reader.numbers(list, stages);
}

/// Books leave out the zeros at the end of a row, and the first row of an explicit method.
std::vector<std::vector<double>> readMatrix(Reader& reader, const Node& list, std::size_t stages)
{
    const std::span<const Node> rows = Reader::list(list);
    const bool lacksFirstRow =
        rows.size() + 1 == stages && !rows.empty() && Reader::list(rows[0]).size() == 1;
    std::vector<std::vector<double>> matrix(lacksFirstRow ? 1 : 0, std::vector<double>(stages));
    if (matrix.size() + rows.size() != stages)
        reader.fail(phrase("“a” needs a row for each of the %1 weights in “b”.").arg(stages), list);
    for (const Node& row : rows) {
        if (row.items.size() > stages)
            reader.fail(phrase("Row %1 of “a” has %2 entries, but “b” has only %3 weights.")
                            .arg(matrix.size() + 1)
                            .arg(row.items.size())
                            .arg(stages),
                        row);
        matrix.push_back(reader.numbers(row, std::min(row.items.size(), stages)));
        matrix.back().resize(stages);
    }
    return matrix;
}

/// As a fraction where it is a simple one.
std::string entryToTex(double entry)
{
    for (int denominator = 2; denominator < 1000 && entry != std::round(entry); ++denominator) {
        const double numerator = std::round(entry * denominator);
        if (numerator / denominator == entry)
            return (entry < 0 ? "-\\tfrac{" : "\\tfrac{") + numberToTex(std::abs(numerator)) + "}{" +
                   std::to_string(denominator) + "}";
    }
    return numberToTex(entry, 4);
}

std::string tableauToTex(const Tableau& tableau)
{
    const auto cells = [](const std::vector<double>& row) {
        return std::accumulate(
            row.begin(), row.end(), std::string(),
            [](const std::string& tex, double entry) { return tex + " & " + entryToTex(entry); });
    };
    std::string tex = "\\begin{array}{c|" + std::string(tableau.stages(), 'c') + "}";
    for (int i = 0; i < tableau.stages(); ++i)
        tex += entryToTex(tableau.c[i]) + cells(tableau.a[i]) + " \\\\[2pt] ";
    return tex + "\\hline" + cells(tableau.b) + "\\end{array}";
}

} // namespace

Result<Method> readMethod(const Node& file, const std::string& fallbackName)
{
    Reader reader;
    Method method{.name = verbatim(fallbackName)};
    Tableau& tableau = method.tableau;
    reader.table(
        file,
        {
            reader.format(1),
            reader.key("name", method.name),
            {"other_names", [&](const Node& node) { method.otherNames = reader.texts(node); }},
            reader.key("summary", method.summary),
            reader.key("use", method.use),
            reader.key("tex", method.tex),
            {"formula", [&](const Node& node) { readFormula(reader, node, method); }},
            {"order", [&](const Node& node) { method.order = reader.count(node, 1, 20); }},
            reader.key("symplectic", method.symplectic),
            {"rule",
             [&](const Node& node) {
                 method.formula = nullptr;
                 method.isRule = true;
                 method.rule = reader.take(readRule(reader.text(node), node.place.source + ": rule"));
             }},
            {"b", [&](const Node& node) { tableau.b = readWeights(reader, node); }},
            {"a",
             [&](const Node& node) {
                 reader.require(file, "b");
                 tableau.a = readMatrix(reader, node, tableau.b.size());
                 tableau.c = rowSums(tableau);
             }},
            {"c", [&](const Node& node) { tableau.c = reader.numbers(node, tableau.b.size()); }},
            {"b_lower", [&](const Node& node) { tableau.bLower = reader.numbers(node, tableau.b.size()); }},
        });
    method.id = method.name.text();
    if (!method.formula)
        reader.require(file, method.isRule ? "rule" : "a");
    if (method.isTableau() && !reader.failed()) {
        // What can be computed is not taken on trust.
        method.judged = unrounded(tableau);
        method.order = method.judged.tableau.order(method.judged.tableau.b);
        method.symplectic = method.judged.tableau.isSymplectic();
        method.tex = tableauToTex(tableau);
    }
    // Nothing has checked the parts of a tableau that stand beside another formula.
    if (!method.isTableau())
        tableau = {};
    return reader.finish(method);
}

Node keysOf(const Method& method)
{
    if (method.shippedIndex >= 0)
        return nodeOf(method.id);
    Node keys;
    const auto add = [&](const char* key, const auto& value) { keys.add(key, nodeOf(value)); };
    add("name", method.name);
    if (method.isTableau()) { // Its order and symplecticity are worked out again on reading.
        add("a", method.tableau.a);
        add("b", method.tableau.b);
        add("c", method.tableau.c);
        if (!method.tableau.bLower.empty())
            add("b_lower", method.tableau.bLower);
        return keys;
    }
    add(method.formula ? "formula" : "rule", method.formula ? method.formula->name : method.rule.text);
    if (method.order > 0)
        add("order", method.order);
    if (method.symplectic)
        add("symplectic", true);
    return keys;
}

Result<Method> readMethodFile(std::string_view text, const std::string& path)
{
    const std::string fileName = path.substr(path.find_last_of("/\\") + 1);
    const std::string name = fileName.substr(0, fileName.rfind('.'));
    // A tableau gives lists of lists under its own keys, where a program would give them other names.
    std::string dense(text);
    std::erase_if(dense, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    const bool isTableau = dense.find("a=[[") != std::string::npos && dense.find("b=") != std::string::npos &&
                           dense.find("+=") == std::string::npos;
    if (lowerCase(fileName).ends_with(".toml") || isTableau || dense.starts_with("a=[[") ||
        dense.find("A=[[") != std::string::npos)
        return parseToml(text, path).and_then([&](const Node& file) { return readMethod(file, name); });
    return readRule(text, path).map([&](const Rule& rule) {
        return Method{.id = name, .name = verbatim(name), .isRule = true, .rule = rule};
    });
}

} // namespace dtlab
