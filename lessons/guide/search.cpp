#include "lessons/guide/search.h"

#include "lessons/model/course.h"

#include <QRegularExpression>

#include <algorithm>

namespace dtlab {
namespace {

/// Letter case, the width of letters and the kind of dash make no difference.
QString folded(const QString& text)
{
    static const QRegularExpression dashes("[‐-―−]");
    return text.normalized(QString::NormalizationForm_KC).toLower().replace(dashes, "-");
}

QString plainWords(const Page& page, bool withAnswers)
{
    static const QRegularExpression special(R"(\$\$[^$]*\$\$|\$([^$\\^_{]*)\$|\$[^$]*\$|\{\{[\w:]+\}\})");
    static const QRegularExpression markup("[*`]|^- ", QRegularExpression::MultilineOption);
    QString text;
    for (const Block& block : page.blocks) {
        if ((block.kind == Block::Kind::Choice || block.kind == Block::Kind::Goal) && !withAnswers)
            break;
        text += QString::fromStdString(block.text) + ' ';
    }
    // A formula such as t = 2 can be read as it is typed. Other formulas, and measurements, are left out.
    QString words;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : special.globalMatch(text)) {
        words += text.mid(copied, match.capturedStart() - copied) +
                 (match.hasCaptured(1) ? match.captured(1) : "…");
        copied = match.capturedEnd();
    }
    return words.append(text.mid(copied)).remove(markup).simplified();
}

/// Each inner list holds the ways to write one thing that must be there.
using Wanted = std::vector<QStringList>;

int timesIn(const QString& text, const QStringList& spellings)
{
    qsizetype times = 0;
    for (const QString& spelling : spellings)
        times += text.count(spelling);
    return static_cast<int>(times);
}

/// 0 unless all is there.
int scoreOf(const Lesson& lesson, const LessonStep& step, const Wanted& wanted)
{
    QString headings;
    QString words;
    for (const auto& [language, prose] : lesson.prose) {
        const Page& page = prose.pages.at(step.id);
        headings += folded(QString::fromStdString(
                        page.heading + ' ' +
                        (&step == &lesson.steps.front() ? prose.title + ' ' + prose.summary : ""))) +
                    ' ';
        words += folded(plainWords(page, true)) + ' ';
    }
    int score = 0;
    for (const QStringList& spellings : wanted) {
        const int part = 5 * timesIn(headings, spellings) + timesIn(words, spellings);
        if (part == 0)
            return 0;
        score += part;
    }
    return score;
}

QString excerptOf(const Page& page, const QStringList& spellings)
{
    constexpr qsizetype before = 40;
    constexpr qsizetype length = 150;
    const QString text = plainWords(page, false);
    qsizetype at = 0;
    for (const QString& spelling : spellings)
        at = at > 0 ? at : std::max<qsizetype>(0, text.indexOf(spelling, 0, Qt::CaseInsensitive));
    qsizetype from = std::max<qsizetype>(0, at - before);
    if (const qsizetype space = text.indexOf(' ', from); from > 0 && space >= 0 && space < at)
        from = space + 1;
    return (from > 0 ? "…" : "") + text.mid(from, length) + (from + length < text.size() ? "…" : "");
}

} // namespace

Finds searchCourse(const QString& query, Language language)
{
    Finds finds;
    const QString whole = folded(query).simplified();
    if (whole.isEmpty())
        return finds;
    Wanted wanted;
    for (const QString& word : whole.split(' '))
        wanted.push_back({word});
    for (const GlossaryTerm& term : glossary()) {
        const QStringList spellings = folded(term.spellings.join('\n')).split('\n');
        if (spellings.contains(whole))
            wanted = {spellings};
        if (!spellings.filter(whole).isEmpty())
            finds.terms.insert(spellings.contains(whole) ? finds.terms.begin() : finds.terms.end(), &term);
    }

    std::multimap<int, Finds::Step, std::greater<>> ranked;
    for (int index = 0; index < std::ssize(course()); ++index) {
        const Lesson& lesson = shippedLesson(index);
        for (int step = 0; step < std::ssize(lesson.steps); ++step)
            if (const int score = scoreOf(lesson, lesson.steps[step], wanted); score > 0)
                ranked.insert({score, {index, step, excerptOf(lesson.page(step, language), wanted.front())}});
    }
    for (const auto& [score, step] : ranked)
        finds.steps.push_back(step);
    return finds;
}

} // namespace dtlab
