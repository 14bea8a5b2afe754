#include "ui/style/theme.h"

#include "core/base/languages.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <mutex>
#include <ranges>

namespace dtlab {
namespace {

enum class Dash { Solid, Dashed, Dotted, DashDot };

struct Pen {
    QRgb colour;
    Dash dash;
    Marker marker;
};

// In the order of the shipped methods, then users' own. The first six hues stay apart under the common
// kinds of colour blindness, and methods whose curves often coincide differ in their dashes.
constexpr auto pens = std::to_array<Pen>({
    {0xD55E00, Dash::Solid, Marker::Circle},   {0x0072B2, Dash::Solid, Marker::Square},
    {0xA87C00, Dash::DashDot, Marker::Wedge},  {0xA040B0, Dash::Dashed, Marker::Diamond},
    {0x2B3350, Dash::Dotted, Marker::Cross},   {0x009468, Dash::Solid, Marker::Peak},
    {0x5B5BD6, Dash::Solid, Marker::Diamond},  {0xC2255C, Dash::Dashed, Marker::Circle},
    {0x8C564B, Dash::Dotted, Marker::Square},  {0x0E8A9C, Dash::Dashed, Marker::Wedge},
    {0x6B7F00, Dash::Solid, Marker::Cross},    {0xB3261E, Dash::Dashed, Marker::Peak},
    {0x1C4E9C, Dash::DashDot, Marker::Circle}, {0x7A3E9D, Dash::Dotted, Marker::Peak},
    {0xB85C38, Dash::DashDot, Marker::Square}, {0x3D7A5A, Dash::DashDot, Marker::Diamond},
    {0xC9408F, Dash::Dotted, Marker::Wedge},   {0xD6246E, Dash::Dashed, Marker::Square},
    {0x00838F, Dash::Dotted, Marker::Circle},  {0x795548, Dash::DashDot, Marker::Peak},
});

QList<qreal> dashPattern(Dash dash)
{
    switch (dash) {
    case Dash::Dashed: return {7, 7};
    case Dash::Dotted: return {0.3, 5.5};
    case Dash::DashDot: return {10, 5, 0.3, 5};
    default: return {};
    }
}

struct GreyPen {
    double paleness;
    QList<qreal> dashes;
};

/// Neighbours differ in shade too, which is what is left of them where a curve retraces itself.
const std::vector<GreyPen>& greyPens()
{
    static const std::vector<GreyPen> all{{0, {}},
                                          {0.2, {14, 6}},
                                          {0, {10, 5, 0.3, 5}},
                                          {0.3, {5, 5}},
                                          {0, {0.3, 4.5}},
                                          {0.42, {26, 5}},
                                          {0.25, {10, 4.5, 0.3, 4.5, 0.3, 4.5}},
                                          {0.45, {16, 5, 4, 5}},
                                          {0, {2.5, 9}},
                                          {0.45, {0.3, 4, 0.3, 10}}};
    return all;
}

/// A method keeps its own pen, unless one before it in the figure has that. Then it takes the next free one.
std::size_t greyPenOf(const CurveLook& look, const std::vector<CurveLook>& together)
{
    const std::size_t count = greyPens().size();
    const auto usual = [count](const CurveLook& each) {
        return static_cast<std::size_t>(each.style + each.variant) % count;
    };
    std::vector<bool> taken(count);
    for (const CurveLook& other : together | std::views::take(count)) {
        std::size_t pen = usual(other);
        while (taken[pen])
            pen = (pen + 1) % count;
        if (other == look)
            return pen;
        taken[pen] = true;
    }
    return usual(look);
}

/// They take the place of any by the same names on this system, which may be of other versions.
void addBuiltInFonts()
{
    for (const QFileInfo& file : QDir(":/fonts").entryInfoList())
        QFontDatabase::addApplicationFont(file.filePath());
}

QFont fontOf(QStringList families, int size)
{
    static std::once_flag once;
    std::call_once(once, addBuiltInFonts);
    for (const std::string& family : fallbackFonts())
        families.append(QString::fromStdString(family));
    QFont font;
    font.setFamilies(families);
    font.setPixelSize(size);
    // Hinted widths change with the scale, and a figure must lay out the same at any size.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

QFont Theme::font(double size, QFont::Weight weight) const
{
    QFont result = fontOf(serif ? QStringList{"LM Roman 10", "Latin Modern Roman", "CMU Serif",
                                              "Times New Roman", "DejaVu Serif"}
                                : QStringList{"Inter", "Segoe UI", "Helvetica Neue", "DejaVu Sans"},
                          px(size));
    result.setWeight(serif && weight < QFont::Bold ? QFont::Normal : weight);
    // Beside capitals and digits, Inter swaps brackets and signs for raised glyphs that stand for no
    // character.
    const int shaping = forPdf && !serif ? QFont::PreferNoShaping : 0;
    result.setStyleHint(serif ? QFont::Serif : QFont::AnyStyle,
                        static_cast<QFont::StyleStrategy>(result.styleStrategy() | shaping));
    return result;
}

QFont Theme::codeFont(double size) const
{
    return fontOf({"DejaVu Sans Mono", "Menlo", "Consolas"}, px(size));
}

SeriesStyle Theme::styleOf(const std::optional<CurveLook>& look) const
{
    if (!look)
        return {ink};
    const Pen& pen = pens[look->style % pens.size()];
    // Further curves of one method keep its hue and marker, and step through shades and dashes.
    const std::array shades{0.0, 0.45, -0.14, 0.7};
    const double shade = shades[look->variant % shades.size()];
    QColor colour =
        mixed(QColor(look->colour.value_or(pen.colour)), shade > 0 ? Qt::black : Qt::white, std::abs(shade));
    if (dark)
        colour = QColor::fromHslF(colour.hslHueF(), 0.85F * colour.hslSaturationF(),
                                  std::max(0.62F, 0.95F - colour.lightnessF()));
    if (grey) {
        const GreyPen& own = greyPens()[greyPenOf(*look, greyLooks)];
        return {mixed(QColor(dark ? Qt::white : Qt::black), page, own.paleness), own.dashes, pen.marker};
    }
    return {colour, dashPattern(static_cast<Dash>((static_cast<int>(pen.dash) + look->variant) % 4)),
            pen.marker};
}

std::vector<Theme> themes()
{
    return {
        {"light", false, 1, "#FFFFFF", "#F7F7F5", "#E9EFFA", "#1D2330", "#5D6574", "#B4B9C2", "#DDDFE3",
         "#ECEEF1", "#C9CDD4", "#2456C4", "#177245", "#C0302B"},
        {"dark", true, 1, "#15181F", "#1C2029", "#252E42", "#E7E9EE", "#A3AAB8", "#565D6B", "#343A47",
         "#252A35", "#4D5462", "#86AEFF", "#5CC98F", "#FF8A80"},
        {"projector", false, 1.25, "#FFFFFF", "#FFFFFF", "#E2EAFA", "#000000", "#333A47", "#8D939E",
         "#B9BDC5", "#DCDFE4", "#B4B9C2", "#123FA8", "#0B5C34", "#A81A15"},
    };
}

Result<Theme> themeNamed(const std::string& id)
{
    const std::vector<Theme> all = themes();
    const auto found = std::ranges::find(all, lowerCase(id), &Theme::id);
    if (found == all.end())
        return failure(withSuggestion(phrase("There is no theme “%1”.").arg(id), id, idsOf(all)));
    return *found;
}

Theme inSerif(Theme theme)
{
    theme.serif = true;
    theme.ink = theme.dark ? theme.ink : Qt::black;
    return theme;
}

Theme inGrey(Theme theme, std::vector<CurveLook> looks)
{
    theme.grey = true;
    theme.greyLooks = std::move(looks);
    for (QColor* colour : {&theme.page, &theme.panel, &theme.tint, &theme.ink, &theme.quiet, &theme.faint,
                           &theme.line, &theme.grid, &theme.exact, &theme.accent, &theme.good, &theme.bad})
        *colour = QColor(qGray(colour->rgb()), qGray(colour->rgb()), qGray(colour->rgb()));
    return theme;
}

Theme magnified(Theme theme, double factor)
{
    theme.zoom *= factor;
    return theme;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(":/resources/window.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : {std::pair("@page", theme.page),
                                       {"@panel", theme.panel},
                                       {"@tint", theme.tint},
                                       {"@ink", theme.ink},
                                       {"@quiet", theme.quiet},
                                       {"@faint", theme.faint},
                                       {"@line", theme.line},
                                       {"@grid", theme.grid},
                                       {"@accent", theme.accent},
                                       {"@bad", theme.bad}})
        sheet.replace(name, colour.name());

    // By whole factors, which keep a slider's handle round.
    const int factor = std::max(1, qRound(theme.zoom - 0.2));
    QString scaled;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& length : QRegularExpression(R"(\d+(?=px))").globalMatch(sheet)) {
        scaled += sheet.mid(copied, length.capturedStart() - copied) +
                  QString::number(factor * length.captured().toInt());
        copied = length.capturedEnd();
    }
    return scaled + sheet.mid(copied);
}

void applyTheme(const Theme& theme)
{
    QPalette palette(theme.panel, theme.page);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.ink);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.page);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::PlaceholderText, theme.quiet);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.page);
    palette.setColor(QPalette::Link, theme.accent);

    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setFont(theme.font(14));
    qApp->setStyleSheet(styleSheetOf(theme));
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) { return qRound(a + share * (b - a)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace dtlab
