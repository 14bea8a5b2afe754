#pragma once

#include <QString>

namespace dtlab {

/// A number for people: 104,384 or −0.35 or 9.58 × 10⁻⁶. A whole number is not padded with zeros, and
/// one that is not known is a dash.
QString readable(double value, int significantDigits = 3);

/// With a fixed number of decimals, and a true minus sign.
QString withDecimals(double value, int decimals);

/// A dragged value as someone would have typed it: a multiple of a round number of about `grain`.
/// Where there is no such multiple, as for a grain of 0, it is the value itself.
double snapped(double value, double grain);

} // namespace dtlab
