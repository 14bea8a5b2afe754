#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QAbstractButton>

namespace dtlab {

/// One row of the checklist. It says pass or fail by a sign and a word as well as by colour.
/// It follows the session by itself, and a click shows its check in the scene.
class CheckRow : public QAbstractButton {
    Q_OBJECT

public:
    CheckRow(Theme theme, SceneSession& session, std::size_t index);

    /// In the session's checklist.
    std::size_t index() const { return index_; }

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void paintTrace(QPainter& painter, const QRectF& room) const;

    Theme theme_;
    SceneSession& session_;
    std::size_t index_;
    Verdict verdict_;
    bool hasVerdict_ = false;
};

/// As in "4.9 ± 0.098 m".
QString expectationOf(const Check& check);
QString measurementOf(const Verdict& verdict);

} // namespace dtlab
