#pragma once

#include <QLabel>

namespace dtlab {

/// A few words over the window, which go by themselves. It never has the focus, so it has the role of a
/// notification, which a screen reader speaks when it appears.
class Notice : public QLabel {
    Q_OBJECT

public:
    /// Takes the place of any that is over that widget already.
    Notice(QWidget* over, const QString& text);
};

inline QLabel* showNotice(QWidget* over, const QString& text)
{
    return new Notice(over, text);
}

} // namespace dtlab
