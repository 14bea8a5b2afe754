#pragma once

#include "lessons/talk/step_parts.h"
#include "ui/slides/part_column.h"

#include <QImage>

namespace dtlab {

/// How many of a slide's own units fit a screen. Type takes the same share of any screen: these are the sizes
/// of the two usual shapes.
inline constexpr QSizeF narrowSlide(800, 600);
inline constexpr QSizeF wideSlide(1024, 576);

/// A slide laid out at one size: its heading, its words, its picture, its caption, and the room that is left
/// for its experiment. The room's view, the thumbnails and the PDF all paint it.
///
/// Words are never dropped. They are set in the largest type that fits, however small that is.
class SlideSheet {
public:
    /// `size` is in the slide's own units, whatever the zoom of the kit's theme.
    SlideSheet(Kit kit, const Slide& slide, const std::vector<SlidePart>& parts, QSizeF size,
               Medium medium = Medium::Room);

    /// `place` goes in the corner, as in "3 / 12".
    void paint(QPainter& painter, const QString& place) const;
    /// Empty where the slide has no experiment.
    const QRectF& liveRoom() const { return live_; }

    std::string choiceAt(QPointF point) const
    {
        return column_.choiceAt((point - words_.topLeft()) / scale_);
    }
    QString plainText() const;
    /// It should be made again when the typesetter is ready.
    bool hasPendingFormulas() const;
    /// What its author should mend: words too small to read, TeX with a mistake, a picture that cannot be
    /// read.
    std::vector<Message> problems() const;

private:
    /// A line or two, which shrink rather than take more room.
    struct Banner {
        std::unique_ptr<MarkdownDocument> text;
        QRectF box;
        double scale = 1;
    };

    Banner makeBanner(const std::string& words, const QFont& font, QRectF room) const;
    void layOutCover(const std::string& heading);
    /// Returns the room that is left under it.
    QRectF layOutHeading(const std::string& heading, double widthBeside);
    void layOutBody(const Slide& slide, QRectF body, const std::vector<double>& shares);
    /// Returns the size of the smallest type in it.
    double fitWords(const QRectF& room, double largestType);

    Kit kit_;
    QSizeF size_;
    bool isCover_ = false;
    bool isFirst_ = false;
    bool isPhotograph_ = false;
    Banner heading_;
    Banner caption_;
    PartColumn column_;
    QRectF words_;
    double scale_ = 1; ///< Of the column.
    double smallestType_ = PartColumn::typeSize;
    Result<QImage> picture_;
    QRectF pictureRoom_;
    QRectF live_;
};

/// The problems of a slide with all of it on show, on either shape of screen. Nothing while a formula is not
/// ready.
std::optional<std::vector<Message>> problemsOf(const Slide& slide, const Kit& kit);

} // namespace dtlab
