#include "lessons/engines/shell_words.h"

#include <QRegularExpression>

#include <utility>

namespace dtlab {

Result<std::vector<std::string>> wordsOfCommand(std::string_view command, Shell shell)
{
    const bool hasEscapes = shell == Shell::Posix;
    std::vector<std::string> words;
    char quote = 0;
    bool isInWord = false;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char letter = command[i];
        if (quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n')) {
            isInWord = false;
            continue;
        }
        if (!std::exchange(isInWord, true))
            words.emplace_back();
        const char next = i + 1 < command.size() ? command[i + 1] : '\0';
        if (hasEscapes && letter == '\\' && next != 0 &&
            (quote == 0 ||
             (quote == '"' && std::string_view(R"("\$`)").find(next) != std::string_view::npos)))
            words.back() += command[++i];
        else if (letter == quote)
            quote = 0;
        else if (quote == 0 && (letter == '"' || letter == '\''))
            quote = letter;
        else
            words.back() += letter;
    }
    if (quote != 0)
        return failure(
            phrase("A quotation mark in this command is never closed.").at({std::string(command)}));
    return words;
}

QString quotedForShell(QString word, Shell shell)
{
    static const QRegularExpression plain(R"(^[\w./,=+:-]+\z)");
    if (plain.match(word).hasMatch())
        return word;
    // What each shell still acts on between double quotes. PowerShell takes curly quotes for straight ones.
    static const QRegularExpression specialInPosix(R"([$`\\"!])");
    static const QRegularExpression specialInPowerShell(R"([$`"“”„])");
    static const QRegularExpression singleQuote("(['‘’‚‛])");
    if (!word.contains(shell == Shell::Posix ? specialInPosix : specialInPowerShell))
        return '"' + word + '"';
    return '\'' +
           (shell == Shell::Posix ? word.replace('\'', R"('\'')") : word.replace(singleQuote, R"(\1\1)")) +
           '\'';
}

} // namespace dtlab
