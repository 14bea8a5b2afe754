#pragma once

#include "core/base/result.h"

#include <string>
#include <vector>

namespace dtlab {

struct Token {
    enum class Kind { Number, Name, Sign, End };

    Kind kind = Kind::End;
    std::string text; ///< In plain characters. A name includes its primes; `**` is "^".
    double number = 0;
    int column = 0;
    int length = 1;
    bool afterSpace = false;
    bool raised = false; ///< Typed as a superscript.

    bool is(std::string_view sign) const { return kind == Kind::Sign && text == sign; }
};

/// Cuts `place.excerpt` into tokens, ending with one of Kind::End. A `#` starts a comment.
Result<std::vector<Token>> tokenize(const Place& place);

} // namespace dtlab
