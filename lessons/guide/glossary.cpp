#include "lessons/guide/glossary.h"

#include "core/files/field.h"
#include "lessons/files/user_files.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace dtlab {
namespace {

GlossaryTerm readTerm(Reader& in, const Node& table)
{
    GlossaryTerm term;
    std::vector<std::string> spellings;
    in.table(table, {in.key("name", term.name), in.key("also", spellings), in.key("meaning", term.meaning),
                     in.key("lesson", term.lesson), in.key("marked", term.marked)});
    for (const Language& language : languages())
        term.spellings.append(QString::fromStdString(term.name.text({language})));
    for (const std::string& spelling : spellings)
        term.spellings.append(QString::fromStdString(spelling));
    return term;
}

struct Spellings {
    QHash<QString, const GlossaryTerm*> terms; ///< In lower case.
    QRegularExpression any;
};

Spellings markedSpellings()
{
    Spellings spellings;
    for (const GlossaryTerm& term : glossary())
        for (const QString& spelling : term.marked ? term.spellings : QStringList())
            spellings.terms.insert(spelling.toLower(), &term);
    QStringList patterns = spellings.terms.keys();
    std::ranges::sort(patterns, std::greater(), &QString::size);
    for (QString& pattern : patterns)
        pattern = QRegularExpression::escape(pattern);
    // Not \b, which would also keep a term from matching inside a sentence written without spaces.
    spellings.any =
        QRegularExpression("(?:(?<![a-z-])|(?![a-z]))(" + patterns.join('|') + ")(?:(?<![a-z])|s?(?![a-z]))",
                           QRegularExpression::CaseInsensitiveOption);
    return spellings;
}

} // namespace

const std::vector<GlossaryTerm>& glossary()
{
    static const std::vector<GlossaryTerm> terms = [] {
        Reader in;
        std::vector<GlossaryTerm> all;
        in.table(readTomlFile(":/guide/glossary.toml").value(),
                 {{"term", [&](const Node& node) {
                       for (const Node& table : Reader::list(node))
                           all.push_back(readTerm(in, table));
                   }}});
        return in.finish(all).value();
    }();
    return terms;
}

std::vector<Mention> mentionsIn(const QString& text)
{
    static const Spellings spellings = markedSpellings();
    std::vector<Mention> mentions;
    for (const QRegularExpressionMatch& match : spellings.any.globalMatch(text))
        if (const GlossaryTerm* term = spellings.terms.value(match.captured(1).toLower()))
            mentions.push_back({match.capturedStart(), match.capturedLength(), term});
    return mentions;
}

} // namespace dtlab
