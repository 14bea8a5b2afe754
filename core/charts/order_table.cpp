#include "core/charts/order_table.h"

#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/tex.h"

#include <fmt/format.h>

#include <map>

namespace dtlab {
namespace {

/// Words that TeX prints as they stand, whatever they hold.
std::string latexText(const std::string& words)
{
    static const std::map<char32_t, std::string> signs{{U'\\', R"(\textbackslash{})"},
                                                       {U'~', R"($\sim$)"},
                                                       {U'^', R"(\^{})"},
                                                       {U'<', "$<$"},
                                                       {U'>', "$>$"},
                                                       {U'|', "$|$"},
                                                       {U'−', "$-$"},
                                                       {U'′', "$'$"},
                                                       {U'″', "$''$"},
                                                       {U'\n', " "},
                                                       {U'⁻', "$^-$"},
                                                       {U'≈', R"($\approx$)"},
                                                       {U'≤', R"($\le$)"},
                                                       {U'≥', R"($\ge$)"},
                                                       {U'→', R"($\to$)"},
                                                       {U'√', R"($\surd$)"}};
    constexpr std::u32string_view subscripts = U"₀₁₂₃₄₅₆₇₈₉";
    constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
    std::string text;
    for (const char32_t c : decodeUtf8(words)) {
        const std::string letter = encodeUtf8(std::u32string(1, c));
        if (signs.contains(c))
            text += signs.at(c);
        else if (subscripts.find(c) != std::u32string_view::npos)
            text += fmt::format("$_{}$", subscripts.find(c));
        else if (superscripts.find(c) != std::u32string_view::npos)
            text += fmt::format("$^{}$", superscripts.find(c));
        else if (!greekName(c).empty())
            text += '$' + nameToTex(letter) + '$';
        else
            text +=
                (std::u32string_view(U"#$%&_{}").find(c) != std::u32string_view::npos ? "\\" : "") + letter;
    }
    return text;
}

/// Always with three digits and a power of ten, so that a column lines up.
std::string latexScientific(double value)
{
    const std::vector<std::string> parts = split(fmt::format("{:.2e}", value), 'e');
    if (value == 0 || parts.size() != 2)
        return value == 0 ? "$0$" : "--";
    return fmt::format(R"(${}\times10^{{{}}}$)", parts[0], std::stoi(parts[1]));
}

} // namespace

double observedOrder(const Series& curve, std::size_t index)
{
    const Point& coarse = curve.points[index == 0 ? 0 : index - 1];
    const Point& fine = curve.points[index];
    const double order = std::log(coarse.y / fine.y) / std::log(coarse.x / fine.x);
    return std::isfinite(order) ? order : std::numeric_limits<double>::quiet_NaN();
}

std::string orderTableInLatex(const Chart& convergence, const Translator& translator)
{
    const auto said = [&](const Message& words) { return latexText(words.text(translator)); };
    std::string tables;
    for (const Series& curve : convergence.series) {
        tables += "\\begin{tabular}[t]{llr}\n\\hline\n\\multicolumn{3}{c}{" + said(curve.label) +
                  "} \\\\\n$\\Delta t$ & " + said(convergence.y.name) + " & " + said(phrase("order")) +
                  " \\\\\n\\hline\n\\noalign{\\smallskip}\n";
        for (std::size_t i = 0; i < curve.points.size(); ++i) {
            const double order = observedOrder(curve, i);
            tables += fmt::format("{} & {} & {} \\\\\n", latexScientific(curve.points[i].x),
                                  latexScientific(curve.points[i].y),
                                  std::isnan(order) ? "--" : fmt::format("${:.2f}$", order));
        }
        tables += "\\hline\n\\noalign{\\bigskip}\n\\end{tabular}\n";
    }
    tables += "\\par{\\small " + said(convergence.caption) + "}\n";
    // Only pdfLaTeX's own alphabets are one cell wide. The others need a class that brings their fonts.
    const std::u32string letters = decodeUtf8(tables);
    const bool isWide = terminalWidth(letters) > std::ssize(letters);
    // LaTeX makes \@nodocument mean nothing once a document has begun.
    return fmt::format(R"(% Compile this with {}, or \input it into a document of your own.
\expandafter\ifx\csname @nodocument\endcsname\relax \def\dtlabEnd{{}}\else
\documentclass{{{}}}\def\dtlabEnd{{\end{{document}}}}\begin{{document}}\fi
\begin{{center}}
{}\end{{center}}
\dtlabEnd
)",
                       isWide ? "xelatex" : "pdflatex", isWide ? "ctexart" : "article", tables);
}

} // namespace dtlab
