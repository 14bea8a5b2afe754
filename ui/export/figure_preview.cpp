#include "ui/export/figure_preview.h"

#include "core/language/compiler.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <QButtonGroup>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>

namespace dtlab {
namespace {

/// The id of the tool that moves annotations. Each other tool's id is the kind that it places.
constexpr int moveTool = 100;

QPixmap overChequers(const QImage& image)
{
    constexpr int square = 8;
    QPixmap pixmap(image.size());
    pixmap.fill(Qt::white);
    QPainter painter(&pixmap);
    for (int y = 0; y < image.height(); y += square)
        for (int x = y % (2 * square); x < image.width(); x += 2 * square)
            painter.fillRect(x, y, square, square, QColor(222, 222, 222));
    painter.drawImage(0, 0, image);
    return pixmap;
}

/// As someone would have typed it: on a tick if it is that near to one, and otherwise with few digits.
double typedValueAt(const Scale& scale, double share, const std::vector<Tick>& ticks, double length)
{
    constexpr double pull = 2.5;
    for (const Tick& tick : ticks)
        share = std::abs(tick.share - share) * length < pull ? tick.share : share;
    const double value = scale.valueAt(share);
    return snapped(value, std::abs(scale.valueAt(share + 0.5 / length) - value)) + 0.0; // Never -0.
}

ChartAnnotation::Position positionAt(const PlotArea& area, QPointF pixel)
{
    const QRectF& plot = area.plot;
    const QPointF at = nearestIn(plot, pixel);
    return {typedValueAt(area.across, (at.x() - plot.left()) / plot.width(), area.xTicks, plot.width()),
            typedValueAt(area.up, (plot.bottom() - at.y()) / plot.height(), area.yTicks, plot.height())};
}

/// Which coordinates of its place mean something.
std::vector<std::size_t> coordinatesOf(const ChartAnnotation& annotation)
{
    using Both = std::vector<std::size_t>;
    return annotation.kind == ChartAnnotation::Kind::VerticalLine     ? Both{0}
           : annotation.kind == ChartAnnotation::Kind::HorizontalLine ? Both{1}
                                                                      : Both{0, 1};
}

QString placeTextOf(const ChartAnnotation& annotation)
{
    QStringList numbers;
    for (const std::size_t coordinate : coordinatesOf(annotation))
        numbers.append(QString::number(annotation.at[coordinate]));
    return numbers.join(", ");
}

} // namespace

FigurePreview::FigurePreview(Kit kit)
    : kit_(std::move(kit)),
      picture_(makeParagraph({}, kit_.theme.font(14), "tinted")),
      tools_(new QButtonGroup(this)),
      words_(new QLineEdit),
      place_(new QLineEdit),
      remove_(makeIconButton(kit_.theme, Icon::Bin, say("Remove the annotation")))
{
    picture_->setAlignment(Qt::AlignCenter);
    picture_->setAccessibleName(say("Preview"));
    picture_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    picture_->setFocusPolicy(Qt::ClickFocus);
    picture_->installEventFilter(this);
    words_->setAccessibleName(say("The annotation’s words"));
    words_->setPlaceholderText(say("Pick an annotation above, place it on a chart, and type its words here"));
    words_->installEventFilter(this);
    place_->setAccessibleName(say("Its exact place"));
    place_->setToolTip(place_->accessibleName());
    place_->setPlaceholderText("x, y");
    place_->setFixedWidth(kit_.theme.px(150));
    place_->installEventFilter(this);
    connect(place_, &QLineEdit::textEdited, this, &FigurePreview::typePlace);

    QVBoxLayout* column = makeColumn(this, {}, 6);
    column->addLayout(makeTools());
    column->addLayout(makeRow({words_, place_, remove_}));
    column->addWidget(picture_, 1);
    connect(remove_, &QToolButton::clicked, this, &FigurePreview::removeChosen);
    connect(words_, &QLineEdit::textEdited, this, [this](const QString& text) {
        if (ChartAnnotation* annotation = chosen()) {
            annotation->text = verbatim(text.toStdString());
            announce("words");
        }
    });
}

QLayout* FigurePreview::makeTools()
{
    using enum ChartAnnotation::Kind;
    auto* row = new FlowLayout(4);
    const auto add = [&](const QString& name, int id, const QString& tip) {
        QToolButton* tool = makeToggle(name, "chip");
        tool->setToolTip(tip);
        tools_->addButton(tool, id);
        row->addWidget(tool);
    };
    const QString click = say("Click on a chart.");
    add(say("Move"), moveTool, say("Click an annotation to choose it, and drag to move it."));
    add(say("Label"), static_cast<int>(Label), click);
    add(say("Arrow"), static_cast<int>(Arrow), say("Drag from its tail to its head."));
    add(say("Mark"), static_cast<int>(Mark), click);
    add(say("Horizontal line"), static_cast<int>(HorizontalLine), click);
    add(say("Vertical line"), static_cast<int>(VerticalLine), click);
    tools_->button(moveTool)->setChecked(true);
    connect(tools_, &QButtonGroup::idToggled, this, [this] {
        picture_->setCursor(tools_->checkedId() == moveTool ? Qt::ArrowCursor : Qt::CrossCursor);
    });
    return row;
}

Result<void> FigurePreview::showFigure(const Figure& figure)
{
    if (isDragging_) // The form has yet to hear of what the mouse is doing.
        return {};
    if (!std::ranges::equal(figure.charts, figure_.charts, {}, &Chart::kind, &Chart::kind))
        held_.reset();
    figure_ = figure;
    announced_ = figure.experiment.figure.words;
    return redraw();
}

void FigurePreview::showTrouble(const Message& trouble)
{
    panels_.clear();
    held_.reset();
    picture_->setText(worded(trouble));
    picture_->setAccessibleDescription(picture_->text());
}

Result<void> FigurePreview::redraw()
{
    return sheetSize(figure_, *kit_.typesetter).and_then([&](QSize size) {
        const QSizeF room = picture_->size().expandedTo({60, 60}) - QSize(20, 20);
        const double scale = std::min(room.width() / size.width(), room.height() / size.height());
        const QSizeF margin = (picture_->size() - QSizeF(size) * scale) / 2;
        sheetToPicture_ = QTransform::fromTranslate(margin.width(), margin.height()).scale(scale, scale);
        panels_ = panelsOf(figure_, size, *kit_.typesetter);
        figure_.sharpness = scale * devicePixelRatio();
        return figureImage(figure_, *kit_.typesetter, figure_.sharpness).map([&](const QImage& image) {
            QPixmap pixmap = overChequers(image);
            QPainter painter(&pixmap);
            painter.setPen(QPen(kit_.theme.accent, 1, Qt::DashLine));
            const ChartAnnotation* annotation = chosen();
            if (held_ && annotation)
                for (const Annotations::Grip& grip : panels_[held_->panel].grips)
                    if (grip.index == held_->grip.index)
                        painter.drawRect((panels_[held_->panel].toSheet *
                                          QTransform::fromScale(figure_.sharpness, figure_.sharpness))
                                             .mapRect(grip.box));
            painter.end();
            pixmap.setDevicePixelRatio(devicePixelRatio());
            picture_->setPixmap(pixmap);
            picture_->setAccessibleDescription({});
            words_->setEnabled(annotation != nullptr);
            remove_->setEnabled(annotation != nullptr);
            place_->setEnabled(annotation != nullptr);
            if (!annotation || !place_->hasFocus())
                place_->setText(annotation ? placeTextOf(*annotation) : QString());
            if (const QString text = annotation ? worded(annotation->text) : QString();
                text != words_->text() && !(annotation && words_->hasFocus()))
                words_->setText(text);
        });
    });
}

QPointF FigurePreview::pixelOf(ChartKind chart, const Point& point) const
{
    const auto panel = std::ranges::find(panels_, chart, &Panel::kind);
    return panel == panels_.end() ? QPointF()
                                  : (panel->toSheet * sheetToPicture_).map(panel->area.pixelOf(point));
}

ChartAnnotation* FigurePreview::chosen()
{
    if (!held_ || held_->panel >= panels_.size())
        return nullptr;
    std::vector<ChartAnnotation>& all =
        figure_.experiment.figure.words[panels_[held_->panel].kind].annotations;
    return held_->grip.index < all.size() ? &all[held_->grip.index] : nullptr;
}

void FigurePreview::announce(const std::string& source)
{
    std::map<ChartKind, ChartWords>& now = figure_.experiment.figure.words;
    if (!held_ || held_->panel >= panels_.size())
        return;
    const ChartKind kind = panels_[held_->panel].kind;
    if (now[kind].annotations == announced_[kind].annotations)
        return;
    history_.remember(std::exchange(announced_, now), source);
    emit annotated(kind, now[kind].annotations);
}

void FigurePreview::undo()
{
    if (!history_.canUndo())
        return;
    held_.reset();
    announced_ = history_.undo(announced_);
    for (const Panel& panel : panels_)
        emit annotated(panel.kind, announced_[panel.kind].annotations);
}

void FigurePreview::typePlace(const QString& typed)
{
    ChartAnnotation* annotation = chosen();
    const QStringList numbers = typed.split(QRegularExpression("[,，]"));
    if (!annotation || numbers.size() != std::ssize(coordinatesOf(*annotation)))
        return;
    for (int index = 0; const std::size_t coordinate : coordinatesOf(*annotation))
        if (const Result<double> value = evaluate(numbers[index++].toStdString());
            value && std::isfinite(*value))
            annotation->at[coordinate] = *value;
    announce("place");
}

void FigurePreview::press(QPointF pixel)
{
    held_.reset();
    for (std::size_t index = 0; index < panels_.size(); ++index) {
        const Panel& panel = panels_[index];
        const QPointF at = (panel.toSheet * sheetToPicture_).inverted().map(pixel);
        if (!panel.area.shows(at))
            continue;
        std::vector<ChartAnnotation>& all = figure_.experiment.figure.words[panel.kind].annotations;
        if (tools_->checkedId() != moveTool) {
            const auto kind = static_cast<ChartAnnotation::Kind>(tools_->checkedId());
            held_ = {index, {all.size()}};
            all.push_back({kind, positionAt(panel.area, at),
                           kind == ChartAnnotation::Kind::Arrow ? std::optional(positionAt(panel.area, at))
                                                                : std::nullopt,
                           verbatim(kind == ChartAnnotation::Kind::Label ? say("Label").toStdString() : "")});
            continue;
        }
        // A curve's name that is taken hold of becomes a label, which stays where it is put.
        for (const auto& [name, box] : panel.names) {
            if (box.contains(at)) {
                held_ = {index, {all.size()}, box.center() - at};
                all.push_back(
                    {.at = positionAt(panel.area, box.center()), .text = verbatim(name.toStdString())});
            }
        }
        for (const Annotations::Grip& grip : panel.grips) {
            const auto [x, y] = grip.isTail
                                    ? all[grip.index].from.value_or(positionAt(panel.area, grip.box.center()))
                                    : all[grip.index].at;
            // A line has only one coordinate, and on a log axis the other may have no place.
            const QPointF offset = panel.area.pixelOf({x, y}) - at;
            if (grip.box.contains(at))
                held_ = {
                    index,
                    grip,
                    {std::isfinite(offset.x()) ? offset.x() : 0, std::isfinite(offset.y()) ? offset.y() : 0}};
        }
    }
    isDragging_ = held_.has_value();
    std::ignore = redraw();
}

void FigurePreview::dragTo(QPointF pixel)
{
    ChartAnnotation* annotation = chosen();
    if (!isDragging_ || !held_ || !annotation)
        return;
    const Panel& panel = panels_[held_->panel];
    const ChartAnnotation::Position place =
        positionAt(panel.area, (panel.toSheet * sheetToPicture_).inverted().map(pixel) + held_->offset);
    (held_->grip.isTail ? annotation->from.emplace() : annotation->at) = place;
    std::ignore = redraw();
}

void FigurePreview::release()
{
    ChartAnnotation* annotation = chosen();
    if (!std::exchange(isDragging_, false) || !held_ || !annotation)
        return;
    if (annotation->kind == ChartAnnotation::Kind::Arrow && annotation->from == annotation->at) {
        // A mere click says where it points.
        const PlotArea& area = panels_[held_->panel].area;
        annotation->from =
            positionAt(area, area.pixelOf({annotation->at[0], annotation->at[1]}) + QPointF(30, -24));
    }
    announce();
    if (tools_->checkedId() != moveTool) {
        tools_->button(moveTool)->setChecked(true);
        words_->setFocus();
        words_->selectAll();
    }
}

void FigurePreview::removeChosen()
{
    if (!chosen() || !held_)
        return;
    std::vector<ChartAnnotation>& all =
        figure_.experiment.figure.words[panels_[held_->panel].kind].annotations;
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(held_->grip.index));
    announce();
    held_.reset();
    std::ignore = redraw();
}

bool FigurePreview::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::KeyPress) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        // These end the typing. They must not reach the dialog, which would save the figure or close.
        if (watched != picture_ &&
            (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter || key.key() == Qt::Key_Escape))
            picture_->setFocus();
        else if (watched == picture_ && (key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace))
            removeChosen();
        else if (watched == picture_ && key.matches(QKeySequence::Undo))
            undo();
        else
            return false;
        return true;
    }
    if (watched == picture_ && event->type() == QEvent::MouseButtonPress)
        press(static_cast<QMouseEvent*>(event)->position());
    else if (watched == picture_ && event->type() == QEvent::MouseMove)
        dragTo(static_cast<QMouseEvent*>(event)->position());
    else if (watched == picture_ && event->type() == QEvent::MouseButtonRelease)
        release();
    return QWidget::eventFilter(watched, event);
}

} // namespace dtlab
