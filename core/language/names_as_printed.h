#pragma once

#include "core/language/parser.h"

namespace dtlab {

/// The choices that print leaves to its reader: whether "ty" is one name, and whether "u(t - 1)" is a
/// product. The parser asks, and each choice that could have gone the other way is noted as a Doubt.
///
/// Throughout, `at` is the index of the token that the parser is about to take.
class NamesAsPrinted {
public:
    explicit NamesAsPrinted(const ParseSetting& setting) : setting_(setting) {}

    /// The vocabulary's, but an index is a constant, and x_i a variable.
    Meaning meaningOf(const std::string& key) const;
    /// Replaces a joined name by its pieces.
    void splitAt(Tokens& tokens, std::size_t at) const;

    /// Whether the bracket that follows the name holds its index.
    bool takesIndex(const Token& name, const Tokens& tokens, std::size_t at) const;
    /// The i of x_i, or the 1 of x_1, where that is a family's member.
    std::optional<std::string> subscriptOf(const std::string& name) const;
    /// Passes over the (t) of x(t), and notes a product that looks like a call.
    Result<void> readBracketAfter(const Token& name, bool isMember, const Tokens& tokens,
                                  std::size_t& at) const;
    /// Passes over the (t) of x^2(t), whose exponent has just been read.
    void skipClockAfterPower(const Token& name, const Tokens& tokens, std::size_t& at) const;
    /// If the name, which has no meaning, is the unit step: where it rises, which for u_3(t) is at 3.
    std::optional<double> unitStepOf(const Token& name, const Tokens& tokens, std::size_t at) const;

    /// Whether the next factor belongs to the argument of a function without brackets.
    bool continuesArgument(const Token& last, const Tokens& tokens, std::size_t at) const;
    void noteBareArgument(const Tokens& tokens, std::size_t first, std::size_t at) const;
    /// Of a/b c, whose divisor runs from `first` to `last`, and whose next factor ends at `end`.
    void noteDivisor(const Token& first, const Token& last, const Token& end) const;

private:
    bool holdsClock(const Tokens& tokens, std::size_t opening) const;
    void noteWholeName(const Token& name) const;
    void note(const Message& remark, const Place& place, std::optional<Rewrite> alternative = {}) const;

    const ParseSetting& setting_;
};

} // namespace dtlab
