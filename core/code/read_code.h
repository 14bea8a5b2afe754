#pragma once

#include "core/language/rule.h"

namespace dtlab {

/// A step as someone wrote it: in the notation of rules, or as it stands in a program. Code is parsed and
/// never run. It goes through these stages, each a file of this folder:
///
///     code_parser   text to statements, in any of the usual languages
///     idioms        vector methods, getters and setters to plain arithmetic
///     find_step     which function, loop and branches are the step; it tries the rest on each
///     follow        statements to the flow of data through one step
///     roles         which variables are x, v and dt, by how the data flows
///     lowering      the code's own force to the test force
///     rule_writer   the result to the lines of a rule
Result<Rule> readRule(std::string_view text, const std::string& source);

/// The text with a comment that settles roles, such as "x=pos,dt=h". It adds to any that the text has.
Result<std::string> withNames(std::string_view text, std::string_view names, const Place& origin);

} // namespace dtlab
