#include "ui/slides/thumbnails.h"

#include "core/base/text.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include <set>

namespace dtlab {

namespace {

/// Puts an item's words under its picture, as a list of icons does, while the list still reorders as a list.
class UnderIcon : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->decorationPosition = QStyleOptionViewItem::Top;
        option->decorationAlignment = Qt::AlignCenter;
    }
};

/// A question of the slide's own hides its curves.
std::string stillKeyOf(const Slide& slide)
{
    return slide.liveKey + (ownTextOf(slide, currentLanguage()).answerPresses.empty() ? "" : "?");
}

std::string lookKeyOf(const Slide& slide)
{
    return joined({slide.liveKey, slide.picture.toStdString(), slide.flaw.text(),
                   slide.source == 0 ? "first" : "", worded(slide.title).toStdString(),
                   worded(slide.text).toStdString(), worded(slide.caption).toStdString()},
                  "\f");
}

} // namespace

Thumbnails::Thumbnails(Kit kit, int width, bool withAnswers) : kit_(std::move(kit)), withAnswers_(withAnswers)
{
    setObjectName("slides");
    setAccessibleName(say("Slides"));
    setIconSize(wideSlide.scaled(width, width, Qt::KeepAspectRatio).toSize());
    setFont(kit_.theme.font(12));
    setUniformItemSizes(true);
    setItemDelegate(new UnderIcon(this));
    setSpacing(3);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    soon_.setSingleShot(true);
    soon_.setInterval(15);
    connect(&soon_, &QTimer::timeout, this, &Thumbnails::drawNext);
    connect(&running_, &BackgroundJob::idle, &soon_, qOverload<>(&QTimer::start));
    connect(kit_.typesetter, &Typesetter::ready, &soon_, qOverload<>(&QTimer::start));
}

void Thumbnails::setEntries(std::vector<Entry> entries)
{
    const QSignalBlocker quiet(this);
    entries_ = std::move(entries);
    while (count() > std::ssize(entries_))
        delete takeItem(count() - 1);
    QPixmap blank(iconSize());
    blank.fill(kit_.theme.grid);
    while (count() < std::ssize(entries_))
        addItem(new QListWidgetItem(blank, {}));

    std::set<std::string> wanted;
    for (int row = 0; const Entry& entry : entries_) {
        if (entry.slide)
            wanted.insert({stillKeyOf(*entry.slide), lookKeyOf(*entry.slide)});
        else
            item(row)->setIcon(blank);
        ++row;
    }
    std::erase_if(stills_, [&](const auto& each) { return !wanted.contains(each.first); });
    std::erase_if(drawn_, [&](const auto& each) { return !wanted.contains(each.first); });
    showDrawn();
    soon_.start();
}

void Thumbnails::showEvent(QShowEvent* event)
{
    QListWidget::showEvent(event);
    soon_.start();
}

void Thumbnails::drawNext()
{
    for (const Entry& entry : entries_) {
        if (!isVisible() || !entry.slide)
            continue;
        const Slide& slide = *entry.slide;
        if (drawn_.contains(lookKeyOf(slide)))
            continue;
        if (!slide.lesson || stills_.contains(stillKeyOf(slide))) {
            if (draw(slide))
                soon_.start();
            return;
        }
        if (!running_.isBusy())
            running_.start([this, live = slide](const Progress& progress) -> std::function<void()> {
                return [this, key = stillKeyOf(live),
                        still = stillOf(live, withAnswers_, progress).value_or(StepStill{})] {
                    stills_[key] = still;
                };
            });
    }
}

bool Thumbnails::draw(const Slide& slide)
{
    const std::optional<std::vector<Message>> problems = problemsOf(slide, kit_);
    // At twice the size, because type this small is drawn poorly.
    const double scale = 2 * devicePixelRatio() * iconSize().width() / wideSlide.width();
    QImage image((wideSlide * scale).toSize(), QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(scale, scale);
    if (!problems || !paintStill(painter, kit_, slide, stills_[stillKeyOf(slide)], withAnswers_, {}))
        return false;
    painter.setPen(
        QPen(problems->empty() ? kit_.theme.faint : kit_.theme.bad, (problems->empty() ? 3 : 8) / scale));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF({}, wideSlide));
    painter.end();
    QIcon picture;
    for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected}) // Or Qt would tint the chosen one.
        picture.addPixmap(QPixmap::fromImage(image), mode);
    drawn_[lookKeyOf(slide)] = {picture, *problems};
    showDrawn();
    return true;
}

void Thumbnails::showDrawn()
{
    for (int row = 0; const auto& [label, slide] : entries_) {
        const auto drawn = slide ? drawn_.find(lookKeyOf(*slide)) : drawn_.end();
        const bool hasProblem = !slide || (drawn != drawn_.end() && !drawn->second.problems.empty());
        QListWidgetItem& shown = *item(row++);
        shown.setText((hasProblem ? "⚠ " : "") + withoutTex(label).simplified());
        shown.setForeground(hasProblem ? kit_.theme.bad : kit_.theme.quiet);
        shown.setSizeHint(iconSize() + QSize(10, fontMetrics().height() + 12));
        if (drawn != drawn_.end())
            shown.setIcon(drawn->second.picture);
    }
}

} // namespace dtlab
