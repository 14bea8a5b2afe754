#pragma once

#include "core/base/result.h"
#include "core/language/lexer.h"
#include "core/language/syntax.h"
#include "core/language/vocabulary.h"

#include <map>

namespace dtlab {

/// All that decides how some tokens are read.
struct ParseSetting {
    const Vocabulary& vocabulary;
    Place line;
    /// The present value of each index. For an echo it is NaN, and indices and sums stay as they were typed.
    std::map<std::string, double> indices;
    /// Where choices are told. Only where there is such a list are joined names read as products.
    std::vector<Doubt>* doubts = nullptr;
};

Result<Expression> parseTokens(std::span<const Token> tokens, const ParseSetting& setting);
Result<Expression> parseExpression(std::string_view text, const Place& origin = {},
                                   const Vocabulary& vocabulary = {});
/// NAME = VALUE, and nothing more elaborate, as in a rule or a closed form.
Result<Equation> parseAssignment(const Place& line, const Vocabulary& vocabulary = {});

} // namespace dtlab
