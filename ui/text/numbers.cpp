#include "ui/text/numbers.h"

#include "core/charts/framing.h"
#include "ui/text/language.h"

#include <QLocale>

#include <cmath>

namespace dtlab {
namespace {

QString raised(int exponent)
{
    QString text = exponent < 0 ? "⁻" : "";
    for (const QChar digit : QString::number(std::abs(exponent)))
        text += QString("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    return text;
}

} // namespace

QString withDecimals(double value, int decimals)
{
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    return value < 0 && digits.toDouble() != 0 ? "−" + digits : digits;
}

double snapped(double value, double grain)
{
    // Through text, so that 35 hundredths is the same double as a typed 0.35.
    const double step = roundStep(grain);
    const double multiple = std::round(value / step) * step;
    return std::isfinite(multiple) ? QString::number(multiple, 'g', 12).toDouble() : value;
}

QString readable(double value, int significantDigits)
{
    if (std::isnan(value))
        return "–";
    if (value < 0)
        return "−" + readable(-value, significantDigits);
    if (std::isinf(value))
        return "∞";

    const QStringList scientific = QString::number(value, 'e', significantDigits - 1).split('e');
    const int exponent = scientific[1].toInt();
    const bool whole = value == std::floor(value) && value < 1e10;
    if (!whole && (exponent < -3 || exponent > 6))
        return scientific[0] + "\u00A0×\u00A010" + raised(exponent);
    if (whole || exponent >= significantDigits - 1)
        return QLocale(QLocale::English)
            .toString(value, 'f', 0)
            .replace(',', QString::fromUtf8(currentLanguage().thousandsSeparator));
    // A short number such as a step of 0.35 is exact, and 0.350 would only suggest otherwise.
    const QString shortest = QString::number(value, 'f', QLocale::FloatingPointShortest);
    const QString padded = QString::number(value, 'f', significantDigits - 1 - exponent);
    return shortest.size() < padded.size() ? shortest : padded;
}

} // namespace dtlab
