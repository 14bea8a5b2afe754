#include "ui/slides/slide_sheet.h"

#include "ui/slides/slide_picture.h"
#include "ui/text/language.h"

#include <QFileInfo>
#include <QPainter>

#include <algorithm>

namespace dtlab {
namespace {

constexpr double slideMargin = 26;
/// At 1024×768 this is type of 16 pixels, which the back of a room can just read.
constexpr double leastReadableType = 12.5;
constexpr double comfortableType = 14.5;
constexpr double typeAlone = 26;
constexpr double typeBesidePicture = 22;
constexpr double typeBesideExperiment = 19;

Kit inSlideUnits(Kit kit)
{
    kit.theme.zoom = 1;
    return kit;
}

/// Such a formula stands beside the heading, and leaves the experiment the whole width.
bool isLoneFormula(const std::vector<SlidePart>& parts)
{
    return parts.size() == 1 && parts[0].values && parts[0].kind == SlidePart::Kind::Text &&
           parts[0].markdown.starts_with("$$");
}

} // namespace

SlideSheet::SlideSheet(Kit kit, const Slide& slide, const std::vector<SlidePart>& parts, QSizeF size,
                       Medium medium)
    : kit_(inSlideUnits(std::move(kit))),
      size_(size),
      isCover_(slide.isCover(currentLanguage())),
      isFirst_(slide.source == 0),
      isPhotograph_(QFileInfo(slide.picture).suffix().toLower().startsWith("jp")),
      column_(kit_, parts),
      picture_(slidePicture(slide.picture))
{
    const std::string heading = slide.heading(currentLanguage());
    if (isCover_) {
        layOutCover(heading);
        caption_ = makeBanner(worded(slide.caption).toStdString(), kit_.theme.font(15),
                              {heading_.box.left(), size.height() - 70, heading_.box.width(), 46});
        return;
    }
    if (isLoneFormula(parts) && slide.picture.isEmpty()) {
        constexpr QSizeF beside(340, 84);
        fitWords({{size.width() - beside.width() - 100, 8}, beside}, typeBesideExperiment);
        QRectF body = layOutHeading(heading, beside.width());
        body.setTop(std::max(body.top(), words_.bottom()));
        layOutBody(slide, body, {});
        return;
    }
    // A lesson's words change as its step goes on, and its experiment must not be pushed about by them.
    const bool changes = medium == Medium::Room && slide.lesson && slide.text.empty();
    const bool derives = slide.lesson && slide.lesson->page(slide.step, currentLanguage()).lineCount() > 0;
    layOutBody(slide, layOutHeading(heading, 0),
               parts.empty()                              ? std::vector<double>()
               : !slide.lesson && slide.picture.isEmpty() ? std::vector{1.0}
               : !slide.lesson                            ? std::vector{0.45, 0.55, 0.65}
               : changes                                  ? std::vector{derives ? 0.42 : 0.37}
                                                          : std::vector{0.35, 0.42, 0.5});
}

SlideSheet::Banner SlideSheet::makeBanner(const std::string& words, const QFont& font, QRectF room) const
{
    Banner banner{std::make_unique<MarkdownDocument>(kit_, font.pixelSize())};
    banner.text->setDefaultFont(font);
    banner.text->setUseDesignMetrics(true);
    banner.text->setText(markdownOfWords(words), std::nullopt);
    constexpr double smallest = 0.1;
    for (banner.text->setTextWidth(room.width());
         banner.scale > smallest && banner.text->size().height() * banner.scale > room.height();)
        banner.text->setTextWidth(room.width() / (banner.scale *= 0.92));
    room.setHeight(words.empty() ? 0 : banner.text->size().height() * banner.scale);
    banner.box = room;
    return banner;
}

void SlideSheet::layOutCover(const std::string& heading)
{
    const QRectF room(0.09 * size_.width(), 0, 0.82 * size_.width(), 0.34 * size_.height());
    heading_ = makeBanner(heading, kit_.theme.font(isFirst_ ? 46 : 38, QFont::Bold), room);
    fitWords(room, 22);
    heading_.box.moveTop(0.47 * (size_.height() - heading_.box.height() - words_.height() - 14));
    words_.moveTop(heading_.box.bottom() + 14);
}

QRectF SlideSheet::layOutHeading(const std::string& heading, double widthBeside)
{
    heading_ = makeBanner(heading, kit_.theme.font(26, QFont::Bold),
                          {slideMargin, 14, size_.width() - slideMargin - 110 - widthBeside, 78});
    return {QPointF(0, std::max(heading_.box.bottom(), 34.0) + 4), QPointF(size_.width(), size_.height())};
}

/// The words get the first of these shares of the width in which they are comfortable to read.
void SlideSheet::layOutBody(const Slide& slide, QRectF body, const std::vector<double>& shares)
{
    const bool isAlone = !slide.lesson && slide.picture.isEmpty();
    const bool hasPictureInColumn = slide.lesson && !slide.picture.isEmpty();
    const QString caption = worded(slide.caption);
    caption_ =
        makeBanner(caption.toStdString(), kit_.theme.font(15), {0, 0, body.width() - 2 * slideMargin, 48});
    caption_.box.moveBottomLeft({slideMargin, body.bottom() - 10});
    body.setBottom(caption.isEmpty() ? body.bottom() : caption_.box.top() - 4);

    QRectF left(body.topLeft(), QSizeF(hasPictureInColumn ? 0.35 * body.width() : 0, body.height()));
    for (const double share : shares) {
        left.setWidth(share * body.width());
        QRectF room = left.adjusted(slideMargin, slide.lesson ? 6 : 18, isAlone ? -slideMargin : -10, -14);
        room.setHeight(room.height() * (hasPictureInColumn ? 0.6 : 1));
        const double largest = isAlone ? typeAlone : slide.lesson ? typeBesideExperiment : typeBesidePicture;
        if (fitWords(room, largest) >= (slide.lesson ? comfortableType : typeBesideExperiment))
            break;
    }
    const QRectF right(left.topRight(), body.bottomRight());
    // Under the middle of what it describes, as far as its length allows.
    const double captionWidth = caption_.text->idealWidth() * caption_.scale;
    if (!isAlone)
        caption_.box.moveLeft(
            std::min(right.center().x() - captionWidth / 2, body.right() - slideMargin - captionWidth));
    live_ = slide.lesson ? right : QRectF();
    pictureRoom_ = hasPictureInColumn
                       ? QRectF(QPointF(slideMargin, std::max(left.top(), words_.bottom()) + 8),
                                left.bottomRight() - QPointF(4, 14))
                       : right - QMarginsF(slideMargin, 12, slideMargin, 14);
    if (!picture_ || picture_->isNull())
        return;
    const QPointF centre = pictureRoom_.center();
    pictureRoom_.setSize(QSizeF(picture_->size()).scaled(pictureRoom_.size(), Qt::KeepAspectRatio));
    pictureRoom_.moveCenter(centre);
    if (!slide.lesson && left.width() < caption_.box.left())
        caption_.box.moveTop(pictureRoom_.bottom() + 12);
}

double SlideSheet::fitWords(const QRectF& room, double largestType)
{
    constexpr double smallestScale = 0.05;
    const auto fit = [&](bool crowded, double leastScale) {
        for (scale_ = largestType / PartColumn::typeSize; scale_ >= leastScale; scale_ *= 0.96) {
            words_ = {room.topLeft(),
                      QSizeF(room.width(), scale_ * column_.layOut(room.width() / scale_, crowded))};
            if (words_.height() <= room.height() && !column_.isTooWide())
                return true;
        }
        return false;
    };
    if (!fit(false, comfortableType / PartColumn::typeSize))
        fit(true, smallestScale);
    // TeX's letters are drawn larger than the text's, so a formula may shrink that much more.
    return smallestType_ = scale_ * PartColumn::typeSize * std::min(1.0, texZoom * column_.formulaShare());
}

void SlideSheet::paint(QPainter& painter, const QString& place) const
{
    const Theme& theme = kit_.theme;
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.fillRect(QRectF({}, size_), isCover_ && !isFirst_ ? theme.tint : theme.page);
    if (isCover_)
        painter.fillRect(QRectF(heading_.box.left(), heading_.box.top() - 24, 72, 6), theme.accent);
    const auto at = [&](QPointF corner, double scale, const std::function<void()>& draw) {
        painter.save();
        painter.translate(corner);
        painter.scale(scale, scale);
        draw();
        painter.restore();
    };
    at(heading_.box.topLeft(), heading_.scale, [&] { heading_.text->paint(painter, {}, theme.ink); });
    at(caption_.box.topLeft(), caption_.scale, [&] { caption_.text->paint(painter, {}, theme.quiet); });
    at(words_.topLeft(), scale_, [&] { column_.paint(painter); });

    painter.setPen(theme.quiet);
    painter.setFont(theme.font(13));
    if (!isCover_ || !isFirst_)
        painter.drawText(QRectF(0, 14, size_.width() - 18, 40), Qt::AlignRight, place);
    if (!picture_) {
        painter.drawText(pictureRoom_, Qt::AlignCenter | Qt::TextWordWrap, worded(picture_.error()));
    } else if (!picture_->isNull()) {
        const QRectF& box = pictureRoom_;
        if (theme.dark) // A transparent picture was most likely drawn for white.
            painter.fillRect(box, Qt::white);
        // Drawing samples only neighbouring pixels, which would make fine lines ragged in a small picture.
        const int pixels = qRound(box.width() * painter.deviceTransform().m11());
        const bool shrinks = !theme.forPdf && pixels < picture_->width() / 2;
        // A PDF compresses a picture as JPEG, which is wanted only if its file was one.
        painter.save();
        painter.setRenderHint(QPainter::LosslessImageRendering, !isPhotograph_);
        painter.drawImage(box, shrinks
                                   ? picture_->scaledToWidth(std::max(pixels, 1), Qt::SmoothTransformation)
                                   : *picture_);
        painter.restore();
    }
}

QString SlideSheet::plainText() const
{
    return heading_.text->toPlainText() + '\n' + column_.plainText() + caption_.text->toPlainText();
}

bool SlideSheet::hasPendingFormulas() const
{
    return heading_.text->hasPendingFormulas() || caption_.text->hasPendingFormulas() ||
           column_.hasPendingFormulas();
}

std::vector<Message> SlideSheet::problems() const
{
    std::vector<Message> all = column_.mistakes();
    for (const Banner* banner : {&heading_, &caption_}) {
        std::ranges::move(banner->text->mistakes(), std::back_inserter(all));
        if (banner->scale * banner->text->defaultFont().pixelSize() < leastReadableType)
            all.push_back(banner == &heading_
                              ? phrase("The title is too long to be read from the back of a room.")
                              : phrase("The caption is too long to be read from the back of a room."));
    }
    // Without an experiment the limit is stricter: words that need small type on a whole slide are too many.
    if (scale_ * PartColumn::typeSize < (live_.isEmpty() ? comfortableType : leastReadableType))
        all.push_back(phrase(
            "The text does not fit, and is shrunk until it is hard to read. Shorten it, or split the slide."));
    else if (smallestType_ < leastReadableType)
        all.push_back(
            phrase("A formula is too wide, and is shrunk until it is hard to read. Break it into lines."));
    if (!picture_)
        all.push_back(picture_.error());
    return all;
}

std::optional<std::vector<Message>> problemsOf(const Slide& slide, const Kit& kit)
{
    if (!slide.flaw.empty())
        return std::vector{slide.flaw};
    const SlideText text = ownTextOf(slide, currentLanguage());
    std::vector<SlidePart> parts = text.partsAfter(text.presses);
    if (!parts.empty())
        std::ranges::move(stepParts(slide, {.lines = std::numeric_limits<int>::max(), .isAnswered = false},
                                    Medium::Paper, {}, currentTranslator()),
                          std::back_inserter(parts));

    std::vector<Message> all;
    for (const QSizeF size : {narrowSlide, wideSlide}) {
        const SlideSheet sheet(kit, slide, parts, size);
        const std::vector<Message> found = sheet.problems();
        if (sheet.hasPendingFormulas())
            return std::nullopt;
        std::ranges::copy_if(found, std::back_inserter(all),
                             [&](const Message& one) { return std::ranges::count(all, one) == 0; });
    }
    return all;
}

} // namespace dtlab
