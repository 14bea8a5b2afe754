#include "ui/equations/marks.h"

#include "ui/style/theme.h"

#include <QPlainTextEdit>
#include <QTextBlock>

namespace dtlab {

void markPlaces(QPlainTextEdit& text, const std::vector<Place>& places, const QColor& colour)
{
    QList<QTextEdit::ExtraSelection> marks;
    for (const Place& place : places) {
        const QTextBlock line = text.document()->findBlockByNumber(place.line - 1);
        if (!line.isValid())
            continue;
        // Columns count characters, and Qt counts UTF-16 units. A mistake at the very end marks the last
        // character.
        const std::u32string characters = line.text().toStdU32String();
        const auto positionOf = [&](int count) {
            return line.position() +
                   static_cast<int>(QString::fromStdU32String(characters.substr(0, count)).size());
        };
        const int first = std::max(0, std::min(place.column, static_cast<int>(characters.size())) - 1);
        QTextEdit::ExtraSelection mark{QTextCursor(line), {}};
        mark.cursor.setPosition(positionOf(first));
        mark.cursor.setPosition(
            positionOf(place.column > 0 ? first + place.length : static_cast<int>(characters.size())),
            QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(colour);
        mark.format.setBackground(faded(colour, 0.16));
        marks.append(mark);
    }
    text.setExtraSelections(marks);
}

} // namespace dtlab
