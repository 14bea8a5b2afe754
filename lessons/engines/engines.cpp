#include "lessons/engines/engines.h"

#include "core/base/text.h"
#include "lessons/engines/engine_process.h"
#include "lessons/engines/shell_words.h"
#include "lessons/files/file_names.h"
#include "lessons/files/user_files.h"

#include <QFileInfo>

namespace dtlab {
namespace {

constexpr std::string_view fileBlank = "{}";

/// Without a slash, the system would look for the file among its own programs.
std::string asPath(const std::string& file)
{
    return file.find('/') == std::string::npos ? "./" + file : file;
}

} // namespace

Result<OutsideEngine> engineNamed(const std::string& command, const std::string& file)
{
    Result<std::vector<std::string>> words = QFileInfo(openablePath(QString::fromStdString(command))).isFile()
                                                 ? std::vector{command}
                                                 : wordsOfCommand(command);
    if (!words)
        return failure(words.error());
    const std::string path = openablePath(QString::fromStdString(file)).toStdString();
    bool isPlaced = file.empty();
    for (std::string& word : *words) {
        if (const std::size_t at = word.find(fileBlank); !file.empty() && at != std::string::npos) {
            word.replace(at, fileBlank.size(), word == fileBlank ? asPath(path) : path);
            isPlaced = true;
        }
    }
    if (!isPlaced)
        words->push_back(asPath(path));
    if (words->empty() || words->front().empty())
        return failure(phrase("Name a command, or a file that ends in .js."));

    OutsideEngine engine{.name = file.empty() ? command : file,
                         .label = phrase("Your engine"),
                         .words = *words,
                         .connect = startEngineProcess};
    if (words->size() > 1 || !lowerCase(words->front()).ends_with(".js"))
        return engine;
    return readTextFile(QString::fromStdString(words->front())).map([&](const std::string& source) {
        engine.script = source;
        return engine;
    });
}

OutsideEngine scriptEngine(const std::string& source, const Message& label)
{
    return {.name = "engine.js",
            .label = label,
            .script = source,
            .passesNotesOn = false,
            .mostSeconds = 30,
            .connect = startEngineProcess};
}

} // namespace dtlab
