#pragma once

#include "core/grading/grade.h"
#include "ui/text/kit.h"

class QPainter;

namespace dtlab {

/// What running a built-in method tells of it.
struct MethodFacts {
    ReportCard card;
    std::optional<double> decayLimit; ///< In λ·Δt; nothing for a method that needs x'' = a.
};

/// In the order of shippedMethods().
std::vector<MethodFacts> measureMethods();

/// A card for each method, with its formula, order, cost, stability and use. `facts` may still be empty.
void paintReference(QPainter& painter, const QRectF& room, const Kit& kit,
                    const std::vector<MethodFacts>& facts);
int referenceRows();

/// One A4 page.
QByteArray referencePdf(Typesetter& typesetter, const std::vector<MethodFacts>& facts);

} // namespace dtlab
