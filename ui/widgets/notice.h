#pragma once

#include <QLabel>

namespace dtlab {

/// It never has the focus, so it has the role of a notification, which a screen reader speaks when it
/// appears.
class Notice : public QLabel {
    Q_OBJECT
};

/// A few words over the window, which go by themselves. They take the place of any that are there already.
QLabel* showNotice(QWidget* over, const QString& text);

} // namespace dtlab
