#include "lessons/talk/talk_file.h"

#include "core/base/text.h"
#include "core/files/field.h"
#include "core/files/write_toml.h"
#include "core/files/writer.h"
#include "lessons/files/user_files.h"

#include <QDir>

#include <algorithm>

namespace dtlab {
namespace {

constexpr int talkFormat = 1;

std::string newTalkHead()
{
    return "format = " + std::to_string(talkFormat) + '\n';
}

/// In TOML's literal quotes where it can be, in which TeX's backslashes and line breaks stand as they are.
std::string tomlProse(const std::string& text)
{
    const bool hasControl = std::ranges::any_of(
        text, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; });
    if (hasControl || text.find("'''") != std::string::npos ||
        text.find_first_of("\\\n\"") == std::string::npos)
        return tomlText(text);
    return text.find_first_of("'\n") == std::string::npos ? '\'' + text + '\'' : "'''\n" + text + "'''";
}

/// Gives a heading of its own to each table that is too long for a line.
void breakLongTables(Node& node)
{
    constexpr std::size_t longestLine = 100;
    const bool isList = node.kind == Node::Kind::List;
    const bool isLong = tomlValue(node).size() > longestLine;
    const bool holdsTables =
        std::ranges::all_of(node.items, [](const Node& item) { return item.kind == Node::Kind::Table; });
    node.isSection = isLong && node.kind == Node::Kind::Table;
    for (Node& item : node.items) {
        breakLongTables(item);
        item.isSection = isLong && (isList ? holdsTables : item.isSection);
    }
}

std::string slideText(const Node& keys)
{
    const std::vector<std::string> order{"title",   "lesson", "steps", "picture",  "text",
                                         "caption", "notes",  "speed", "animation"};
    std::vector<Node> entries = keys.items;
    std::ranges::stable_sort(
        entries, {}, [&](const Node& entry) { return std::ranges::find(order, lowerCase(entry.key)); });
    std::string text = "[[slide]]\n";
    Node experiment;
    for (const Node& entry : entries) {
        if (lowerCase(entry.key) == "experiment")
            breakLongTables(experiment.items.emplace_back(entry));
        else if (entry.kind == Node::Kind::Table)
            for (const Node& version : entry.items)
                text += tomlKey(entry.key) + '.' + tomlKey(version.key) + " = " +
                        (version.kind == Node::Kind::Text ? tomlProse(version.text) : tomlValue(version)) +
                        '\n';
        else
            text += tomlKey(entry.key) + " = " +
                    (entry.kind == Node::Kind::Text ? tomlProse(entry.text) : tomlValue(entry)) + '\n';
    }
    return text + writeToml(experiment, "slide").substr(std::string_view("[slide]\n").size());
}

/// Cuts above each [[slide]] and the comments that touch it. Blank lines between slides belong to none.
TalkFile cutAtSlides(const std::string& text, std::span<const Node> tables)
{
    const std::vector<std::string> lines = split(text, '\n');
    std::vector<std::string> pieces;
    std::ptrdiff_t from = 0;
    const auto cutBefore = [&](std::ptrdiff_t line) {
        const std::string piece = joined({lines.begin() + from, lines.begin() + line}, "\n");
        pieces.push_back(trimmed(piece).empty() ? "" : std::string(trimmed(piece)) + '\n');
        from = line;
    };
    for (const Node& table : tables) {
        std::ptrdiff_t line = std::clamp<std::ptrdiff_t>(table.place.line - 1, from, std::ssize(lines));
        while (line > from && trimmed(lines[line - 1]).starts_with('#'))
            --line;
        cutBefore(line);
    }
    cutBefore(std::ssize(lines));
    return {pieces.front(), {pieces.begin() + 1, pieces.end()}};
}

/// Returns whether any path in the node has changed.
bool renameFiles(Node& node, const QDir& from, const TalkFile& to)
{
    const QString file = from.filePath(QString::fromStdString(node.text));
    const std::string key = lowerCase(node.key);
    const bool namesFile =
        key == "lesson" ? isLessonPath(file)
                        : (key == "picture" || key == "experiment" || key == "methods" || key == "method") &&
                              QFileInfo(file).isFile();
    bool hasChanged = node.kind == Node::Kind::Text && namesFile &&
                      std::exchange(node.text, to.nameFor(file)) != to.nameFor(file);
    for (Node& item : node.items)
        hasChanged = renameFiles(item, from, to) || hasChanged;
    return hasChanged;
}

QString pathOfTalk(const std::string& name)
{
    const QString builtIn = ":/talks/" + QString::fromStdString(lowerCase(name)) + ".toml";
    return QFile::exists(builtIn) ? builtIn : QString::fromStdString(name);
}

bool haveSameBytes(const QString& onePath, const QString& otherPath)
{
    QFile one(onePath);
    QFile other(otherPath);
    return one.open(QIODevice::ReadOnly) && other.open(QIODevice::ReadOnly) && one.size() == other.size() &&
           one.readAll() == other.readAll();
}

} // namespace

std::string TalkFile::text() const
{
    return head + (head.empty() ? "" : "\n") + joined(slides, "\n");
}

Result<Node> TalkFile::keysOf(std::size_t slide) const
{
    auto linesAbove = head.empty() ? 0 : std::ranges::count(head, '\n') + 1;
    for (std::size_t earlier = 0; earlier < slide; ++earlier)
        linesAbove += std::ranges::count(slides[earlier], '\n') + 1;
    return parseToml(std::string(linesAbove, '\n') + slides[slide], path.toStdString())
        .map([](const Node& file) {
            const std::span<const Node> tables = Reader::list(entryOrTable(file, "slide"));
            return tables.empty() ? Node() : tables.front();
        });
}

void TalkFile::setKeys(std::size_t slide, const Node& keys)
{
    std::string comments;
    for (const std::string& line : split(slides[slide], '\n')) {
        if (!trimmed(line).starts_with('#'))
            break;
        comments += line + '\n';
    }
    slides[slide] = comments + slideText(keys);
}

std::string TalkFile::nameFor(const QString& file) const
{
    const QString whole = QFileInfo(file).absoluteFilePath();
    return (path.isEmpty() ? whole : QFileInfo(path).absoluteDir().relativeFilePath(whole)).toStdString();
}

TalkFile TalkFile::movedTo(const QString& newPath) const
{
    TalkFile moved{head, slides, newPath};
    const QDir folder = QFileInfo(path).absoluteDir();
    if (!path.isEmpty() && folder == QFileInfo(newPath).absoluteDir())
        return moved;
    for (std::size_t slide = 0; slide < slides.size(); ++slide)
        if (Result<Node> keys = keysOf(slide); keys && renameFiles(*keys, folder, moved))
            moved.setKeys(slide, *keys);
    return moved;
}

TalkFile TalkFile::withPicturesBeside() const
{
    const QDir folder = QFileInfo(path).absoluteDir();
    TalkFile gathered = *this;
    for (std::size_t slide = 0; slide < slides.size(); ++slide) {
        Node keys = keysOf(slide).value_or(Node{});
        const auto picture =
            std::ranges::find(keys.items, "picture", [](const Node& entry) { return lowerCase(entry.key); });
        if (picture == keys.items.end() ||
            !(picture->text.starts_with("..") || QDir::isAbsolutePath(picture->text.c_str())))
            continue;
        const QFileInfo original(folder.filePath(QString::fromStdString(picture->text)));
        QString name = original.fileName();
        for (int number = 2;
             folder.exists(name) && !haveSameBytes(folder.filePath(name), original.filePath()); ++number)
            name = original.completeBaseName() + '-' + QString::number(number) + '.' + original.suffix();
        if (folder.exists(name) || QFile::copy(original.filePath(), folder.filePath(name))) {
            picture->text = name.toStdString();
            gathered.setKeys(slide, keys);
        }
    }
    return gathered;
}

std::optional<TalkFile> merged(const TalkFile& base, const TalkFile& ours, const TalkFile& theirs)
{
    if (ours.slides.size() != base.slides.size() || theirs.slides.size() != base.slides.size())
        return std::nullopt;
    TalkFile both = theirs;
    for (std::size_t slide = 0; slide < base.slides.size(); ++slide) {
        if (theirs.slides[slide] == base.slides[slide])
            both.slides[slide] = ours.slides[slide];
        else if (ours.slides[slide] != base.slides[slide] && ours.slides[slide] != theirs.slides[slide])
            return std::nullopt;
    }
    return both;
}

TalkFile newTalkFile(const std::string& title)
{
    Node keys;
    keys.add("title", nodeOf(title));
    return {newTalkHead(), {slideText(keys)}};
}

Result<TalkFile> parseTalkFile(const std::string& text, const QString& path)
{
    return parseToml(text, path.toStdString()).and_then([&](const Node& file) {
        Reader in;
        std::span<const Node> tables;
        in.table(file,
                 {in.format(talkFormat), {"slide", [&](const Node& node) { tables = Reader::list(node); }}});
        if (tables.empty())
            in.fail(phrase("The key “%1” is missing.").arg("slide"), file);
        TalkFile talk = cutAtSlides(text, tables);
        talk.path = path;
        bool isCutRightly = true;
        for (std::size_t slide = 0; slide < tables.size(); ++slide) {
            in.entries(tables[slide]);
            isCutRightly = isCutRightly && talk.keysOf(slide) == tables[slide];
        }
        if (!isCutRightly) { // As where they are written as a list: slide = [{ ... }, { ... }]
            talk.head = newTalkHead();
            std::ranges::transform(tables, talk.slides.begin(), slideText);
        }
        return in.finish(talk);
    });
}

Result<TalkFile> readTalkFile(const std::string& name)
{
    const QString path = pathOfTalk(name);
    return readTextFile(path).and_then([&](const std::string& text) {
        return parseTalkFile(text, path.startsWith(':') ? QString() : path);
    });
}

bool isTalk(const Node& file)
{
    return hasEntry(file, "slide");
}

Result<Talk> loadTalk(const std::string& name, const KeysReader& readKeys)
{
    // The tables come from the file as it stands, so that a mistake is reported at its very line.
    return readTalkFile(name)
        .and_then([&](const TalkFile&) { return readTomlFile(pathOfTalk(name)); })
        .and_then([&](const Node& file) {
            Reader in;
            Talk talk;
            for (int source = 0; const Node& table : Reader::list(entryOrTable(file, "slide"))) {
                for (Slide& slide : in.take(readSlides(table, readKeys))) {
                    slide.source = source;
                    talk.push_back(std::move(slide));
                }
                ++source;
            }
            return in.finish(talk);
        });
}

} // namespace dtlab
