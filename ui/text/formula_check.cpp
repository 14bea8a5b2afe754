#include "ui/text/formula_check.h"

#include <QRegularExpression>

namespace dtlab {

std::vector<Message> formulaMistakesIn(const Page& page, const Kit& kit)
{
    static const QRegularExpression formulas(R"(`[^`]*`|\\\$|\$\$(.+?)\$\$|\$([^$\n]+)\$)",
                                             QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression blanks(R"(\{\{\w+(:\d)?\}\})");
    std::vector<Message> mistakes;
    for (const Block& block : page.blocks) {
        const QString text = QString::fromStdString(block.text);
        for (const QRegularExpressionMatch& match : formulas.globalMatch(text)) {
            const int group = match.lastCapturedIndex();
            const auto formula =
                group == 0 ? nullptr
                           : kit.formula(match.captured(group).replace(blanks, "1"),
                                         group == 1 ? Typesetter::Style::Display : Typesetter::Style::Inline);
            if (!formula || formula->error.isEmpty())
                continue;
            Place place = block.place;
            place.line += 1 + static_cast<int>(text.first(match.capturedStart()).count('\n'));
            mistakes.push_back(texMistake(match.captured(group), *formula).at(place));
        }
    }
    return mistakes;
}

} // namespace dtlab
