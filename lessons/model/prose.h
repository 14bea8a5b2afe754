#pragma once

#include "core/base/result.h"

#include <map>

namespace dtlab {

/// A piece of a step's text, in Markdown. A line such as "::: hint" starts one.
struct Block {
    enum class Kind { Text, Source, Question, Choice, Task, Goal, Hint, Solved, Remember, Line, Reading };

    Kind kind = Kind::Text;
    std::string argument; ///< The method of a Source; the id of a Choice, a Goal or a Line.
    std::string text;     ///< A Choice's first line is the answer, and the rest explains it.
    Place place;
};

/// One step's text, in one language.
struct Page {
    std::string heading;
    std::vector<Block> blocks;
    Place place;

    std::vector<Block> blocksOf(Block::Kind kind) const;
    /// How many lines of a derivation come before the first block of this kind; all of them, if there is
    /// none.
    int linesBefore(Block::Kind kind) const;
    int lineCount() const { return static_cast<int>(blocksOf(Block::Kind::Line).size()); }
};

/// A choice's answer, and its explanation.
std::pair<std::string, std::string> partsOfChoice(const Block& choice);

/// A lesson's text, in one language.
struct Prose {
    std::string title;
    std::string summary;
    std::map<std::string, Page> pages; ///< By the id of the step.
};

/// The file that holds a lesson's text in this language, such as "en.md".
std::string proseFile(const Language& language);
/// Those of all languages.
std::vector<std::string> proseFiles();

/// A heading, or the opening of a block, as it would be without an input method's wide colons or a web
/// page's spaces.
std::string withPlainSigns(const std::string& line);

Result<Prose> parseProse(std::string_view text, const std::string& source);

/// A "{{name}}" or "{{name:digits}}" in the text, to be replaced by a measurement.
struct Blank {
    std::size_t start = 0;
    std::size_t length = 0;
    std::string name;
    int digits = 3;
};

std::vector<Blank> blanksIn(std::string_view text);

} // namespace dtlab
