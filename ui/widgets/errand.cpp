#include "ui/widgets/errand.h"

#include <QCoreApplication>

namespace dtlab {

QThreadPool& errandPool()
{
    static auto* const pool = new QThreadPool(QCoreApplication::instance());
    return *pool;
}

} // namespace dtlab
