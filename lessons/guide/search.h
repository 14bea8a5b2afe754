#pragma once

#include "lessons/guide/glossary.h"

namespace dtlab {

struct Finds {
    struct Step {
        int lesson = 0; ///< In course().
        int step = 0;
        QString excerpt; ///< Plain words around what was found.
    };

    std::vector<const GlossaryTerm*> terms;
    std::vector<Step> steps; ///< Best first.
};

/// Looks in every language for steps with all of the words. A term is found by any of its spellings.
/// Excerpts are in `language`, and never give away an answer.
Finds searchCourse(const QString& query, Language language);

} // namespace dtlab
