#include "lessons/files/encodings.h"

#include <QStringDecoder>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

namespace dtlab {
namespace {

struct Assumptions {
    std::mutex mutex;
    std::function<void(const Message&)> listener;
    std::set<std::string> noted;
    std::vector<Message> unheard;
};

Assumptions& assumptions()
{
    static Assumptions all;
    return all;
}

std::optional<QString> decodedBy(QStringDecoder decoder, const QByteArray& bytes)
{
    if (!decoder.isValid())
        return std::nullopt;
    const QString text = decoder.decode(bytes);
    const bool clean =
        !decoder.hasError() && !text.contains(QChar::Null) && !text.contains(QChar::ReplacementCharacter);
    return clean ? std::optional(text) : std::nullopt;
}

QStringDecoder::Encoding unicodeFormOf(const QByteArray& bytes)
{
    // Without a byte-order mark, UTF-16 gives itself away by the zero half of each ASCII character.
    const qsizetype zero = bytes.indexOf('\0');
    return QStringDecoder::encodingForData(bytes).value_or(zero < 0        ? QStringDecoder::Utf8
                                                           : zero % 2 == 1 ? QStringDecoder::Utf16LE
                                                                           : QStringDecoder::Utf16BE);
}

} // namespace

Result<QString> decodedFile(const QByteArray& bytes, const Place& place)
{
    if (const std::optional<QString> text =
            decodedBy(QStringDecoder(unicodeFormOf(bytes), QStringDecoder::Flag::Stateless), bytes))
        return *text;
    const std::optional<QString> text =
        QStringDecoder::encodingForData(bytes) ? std::nullopt : decodedAsGbk(bytes);
    if (!text)
        return failure(phrase("This is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8.").at(place));
    noteAssumption(
        phrase(
            "This file is not in Unicode, so it was read as GBK (Chinese). If its text looks wrong, save it as UTF-8.")
            .at(place));
    return *text;
}

std::optional<QString> decodedAsGbk(const QByteArray& bytes)
{
    return decodedBy(QStringDecoder("GB18030"), bytes);
}

void noteAssumption(const Message& assumption)
{
    Assumptions& all = assumptions();
    const std::scoped_lock lock(all.mutex);
    if (!all.noted.insert(assumption.report()).second)
        return;
    if (all.listener)
        all.listener(assumption);
    else
        all.unheard.push_back(assumption);
}

void listenForAssumptions(std::function<void(const Message&)> listener)
{
    Assumptions& all = assumptions();
    const std::scoped_lock lock(all.mutex);
    all.listener = std::move(listener);
    if (all.listener)
        std::ranges::for_each(std::exchange(all.unheard, {}), all.listener);
}

} // namespace dtlab
