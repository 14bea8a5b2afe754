#include "app/command_words.h"

#include "core/base/text.h"
#include "lessons/files/file_names.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <filesystem>
#include <span>

namespace dtlab {
namespace {

bool hasWildcard(std::string_view text)
{
    return text.find_first_of("*?") != std::string_view::npos;
}

/// The folder is empty, or ends in a slash. QDir would leave out names that are not UTF-8.
std::vector<std::string> namesMatching(const std::string& pattern, const std::string& folder)
{
    const QRegularExpression expression = QRegularExpression::fromWildcard(
        QString::fromStdString(pattern).replace('[', "[[]"), Qt::CaseInsensitive);
    std::vector<std::string> names;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder + '.', error)) {
        // A zip from a Mac holds a hidden ._ file beside each real one.
        if (const std::string name = entry.path().filename().string();
            !name.starts_with('.') && expression.match(QString::fromStdString(name)).hasMatch())
            names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> pathsMatching(const std::string& pattern)
{
    std::vector<std::string> paths{""};
    for (const std::string& part :
         split(QDir::fromNativeSeparators(QString::fromStdString(pattern)).toStdString(), '/')) {
        std::vector<std::string> longer;
        for (const std::string& folder : paths)
            for (const std::string& name :
                 hasWildcard(part) ? namesMatching(part, folder) : std::vector{part})
                longer.push_back(folder + name + '/');
        paths = std::move(longer);
    }
    for (std::string& path : paths)
        path.pop_back();
    std::erase_if(paths, [](const std::string& path) {
        std::error_code error;
        return !std::filesystem::exists(path, error);
    });
    std::ranges::transform(paths, paths.begin(), readableName);
    return paths;
}

} // namespace

std::vector<std::string> wordsOf(int argc, char** argv)
{
    std::vector<std::string> words;
    for (const std::string word : std::span(argv, argc).subspan(std::min(argc, 1))) {
        const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
        words.push_back(readableName(word.substr(0, value)) + readableName(word.substr(value)));
    }
    return words;
}

std::vector<std::string> withWildcardsExpanded(const std::vector<std::string>& names)
{
    std::vector<std::string> expanded;
    for (const std::string& name : names) {
        const std::vector<std::string> paths =
            hasWildcard(name) && !isExistingPath(name) ? pathsMatching(name) : std::vector<std::string>();
        expanded.insert(expanded.end(), paths.begin(), paths.end());
        if (paths.empty())
            expanded.push_back(name);
    }
    return expanded;
}

std::vector<std::string> itemsOfList(const std::string& text)
{
    constexpr std::ptrdiff_t mostParts = 16; // In one file's name.
    const std::vector<std::string> parts = split(text, ',');
    std::vector<std::string> items;
    for (auto first = parts.begin(); first != parts.end();) {
        const auto itemUpTo = [&](auto end) { return std::string(trimmed(joined({first, end}, ","))); };
        auto end = first + std::min(mostParts, parts.end() - first);
        while (end > first + 1 && !isExistingPath(itemUpTo(end)))
            --end;
        items.push_back(itemUpTo(end));
        first = end;
    }
    return items;
}

bool isExistingPath(const std::string& name)
{
    return QFile::exists(openablePath(QString::fromStdString(name)));
}

} // namespace dtlab
