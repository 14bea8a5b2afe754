#pragma once

#include "core/base/result.h"

#include <QString>
#include <QStringList>

#include <vector>

namespace dtlab {

struct GlossaryTerm {
    Message name;
    Message meaning;
    QStringList spellings; ///< In every language, its names among them.
    std::string lesson;    ///< That teaches it.
    bool marked = true;    ///< Whether a lesson's text points it out.
};

const std::vector<GlossaryTerm>& glossary();

/// Where a term stands in a text.
struct Mention {
    qsizetype start = 0;
    qsizetype length = 0;
    const GlossaryTerm* term = nullptr;
};

/// Of the marked terms, in order. The longest spelling wins, so "semi-implicit Euler" is no mention of
/// "implicit".
std::vector<Mention> mentionsIn(const QString& text);

} // namespace dtlab
