#include "lessons/model/prose.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>

namespace dtlab {
namespace {

/// From a line such as "::: choice grows".
Result<Block> openBlock(std::string_view line, const Place& place)
{
    using enum Block::Kind;
    const std::string_view words = trimmed(line.substr(3));
    const std::string word = words.empty() ? "text" : lowerCase(words.substr(0, words.find(' ')));
    const std::vector<std::pair<std::string, Block::Kind>> kinds{
        {"text", Text},         {"source", Source}, {"question", Question}, {"choice", Choice},
        {"task", Task},         {"goal", Goal},     {"hint", Hint},         {"solved", Solved},
        {"remember", Remember}, {"line", Line},     {"reading", Reading}};
    const auto names = std::views::keys(kinds);
    const auto kind = std::ranges::find(names, word);
    if (kind == names.end())
        return failure(withSuggestion(phrase("There is no block “%1”.").arg(word).at(place), word,
                                      {names.begin(), names.end()}));
    return Block{.kind = kind.base()->second,
                 .argument = std::string(trimmed(words.substr(std::min(word.size(), words.size())))),
                 .place = place};
}

/// From a line such as "## The spring {#spring}".
Result<Page*> openPage(Prose& prose, std::string_view line, const Place& place)
{
    const std::size_t tag = line.rfind("{#");
    if (tag == std::string_view::npos || !line.ends_with('}'))
        return failure(
            phrase("A heading ends with the id of its step, as in: ## The spring {#spring}").at(place));
    const std::string id(line.substr(tag + 2, line.size() - tag - 3));
    const auto [entry, isNew] = prose.pages.try_emplace(
        id, Page{std::string(trimmed(line.substr(3, tag - 3))), {{.place = place}}, place});
    if (!isNew)
        return failure(phrase("The step “%1” appears twice.").arg(id).at(place));
    return &entry->second;
}

} // namespace

std::vector<Block> Page::blocksOf(Block::Kind kind) const
{
    std::vector<Block> found;
    std::ranges::copy_if(blocks, std::back_inserter(found),
                         [kind](const Block& block) { return block.kind == kind; });
    return found;
}

int Page::linesBefore(Block::Kind kind) const
{
    const auto first = std::ranges::find(blocks, kind, &Block::kind);
    return static_cast<int>(std::ranges::count(blocks.begin(), first, Block::Kind::Line, &Block::kind));
}

std::pair<std::string, std::string> partsOfChoice(const Block& choice)
{
    const std::string text(trimmed(choice.text));
    const std::size_t end = std::min(text.find('\n'), text.size());
    return {text.substr(0, end), text.substr(end)};
}

std::string withPlainSigns(const std::string& line)
{
    if (!line.starts_with('#') && !line.starts_with(":::") && !line.starts_with("：：："))
        return line;
    std::u32string text = decodeUtf8(line);
    std::ranges::replace_if(text, [](char32_t c) { return c == U'\u00A0' || c == U'\u3000'; }, U' ');
    return encodeUtf8(text.starts_with(U'：') ? text.replace(0, 3, U":::") : text);
}

std::string proseFile(const Language& language)
{
    return std::string(language.code) + ".md";
}

std::vector<std::string> proseFiles()
{
    std::vector<std::string> names(languages().size());
    std::ranges::transform(languages(), names.begin(), proseFile);
    return names;
}

Result<Prose> parseProse(std::string_view text, const std::string& source)
{
    if (trimmed(text).empty())
        return failure(phrase("The file is empty.").at({source}));
    Prose prose;
    Page* page = nullptr;
    Place place{source};
    bool inCode = false;
    for (const std::string& typed : split(text, '\n')) {
        const std::string line = inCode ? typed : withPlainSigns(typed);
        ++place.line;
        inCode = inCode != line.starts_with("```");
        if (!inCode && line.starts_with("## ")) {
            const Result<Page*> opened = openPage(prose, trimmed(line), place);
            if (!opened)
                return failure(opened.error());
            page = *opened;
        } else if (!page && line.starts_with("# ")) {
            prose.title = trimmed(line.substr(2));
        } else if (!page) {
            prose.summary += line + '\n';
        } else if (!inCode && line.starts_with(":::")) {
            const Result<Block> block = openBlock(line, place);
            if (!block)
                return failure(block.error());
            page->blocks.push_back(*block);
        } else {
            page->blocks.back().text += line + '\n';
        }
    }
    if (prose.title.empty())
        return failure(phrase("The text starts with the lesson’s title, as in: # My lesson").at({source, 1}));
    prose.summary = std::string(trimmed(prose.summary));
    return prose;
}

std::vector<Blank> blanksIn(std::string_view text)
{
    constexpr std::string_view nameCharacters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    std::vector<Blank> blanks;
    for (std::size_t start = text.find("{{"); start != std::string_view::npos;
         start = text.find("{{", start + 1)) {
        std::size_t end = std::min(text.find_first_not_of(nameCharacters, start + 2), text.size());
        Blank blank{.start = start, .name = std::string(text.substr(start + 2, end - start - 2))};
        if (end + 1 < text.size() && text[end] == ':' && text[end + 1] >= '1' && text[end + 1] <= '9') {
            blank.digits = text[end + 1] - '0';
            end += 2;
        }
        blank.length = end + 2 - start;
        if (!blank.name.empty() && text.substr(end).starts_with("}}"))
            blanks.push_back(blank);
    }
    return blanks;
}

} // namespace dtlab
