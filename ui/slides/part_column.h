#pragma once

#include "lessons/talk/slide_text.h"
#include "ui/text/markdown.h"

namespace dtlab {

/// A slide's parts, one under another, with a card around each question and task. It is set once, in type of
/// `typeSize`; whoever wants other type gives it another width, and scales the painter.
class PartColumn {
public:
    static constexpr double typeSize = 16;

    PartColumn(Kit kit, const std::vector<SlidePart>& parts);

    /// Returns its height. Where it is `crowded`, the parts that may give way are left out.
    double layOut(double width, bool crowded);
    /// Whether, as laid out, a line that cannot be broken sticks out at the side.
    bool isTooWide() const;
    /// The share of its full size at which, as laid out, the widest displayed formula is drawn.
    double formulaShare() const;
    void paint(QPainter& painter) const;

    /// The id of the choice at this point; empty if there is none.
    std::string choiceAt(QPointF point) const;
    /// Of what is on show.
    QString plainText() const;
    bool hasPendingFormulas() const;
    std::vector<Message> mistakes() const;

private:
    struct Row {
        SlidePart part;
        std::unique_ptr<MarkdownDocument> text;
        QRectF box; ///< Of its text. Null where it has given way.
    };

    /// `head` is the row of a question or a task.
    void paintCard(QPainter& painter, std::size_t head) const;

    Kit kit_;
    std::vector<Row> rows_;
    double width_ = 0;
};

} // namespace dtlab
