#pragma once

#include "ui/present/ink.h"
#include "ui/text/kit.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QWidget>

class QDialog;
class QLabel;
class QScreen;

namespace dtlab {

/// Puts a presentation on the displays, and listens to the clicker. The room gets the chosen display and the
/// lecturer another, if there is one. When a display comes or goes, they move, and the talk goes on where it
/// was.
class Projection : public QObject {
    Q_OBJECT

public:
    /// `kit` is the main window's, and `textSize` the part of its zoom that the user has chosen.
    Projection(Presentation& presentation, Ink& ink, Kit kit, double textSize, QString display);
    ~Projection() override;

    Presentation& presentation() { return presentation_; }
    /// Shows the main keys for a moment, unless the lecturer has a display, which lists them all.
    void hintAtKeys();
    QWidget* room() const { return room_.get(); }

signals:
    void left();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QScreen* roomScreen() const;
    QScreen* otherThan(const QScreen* screen) const;
    void place();
    std::unique_ptr<QWidget> fill(QScreen* screen, QWidget* view);
    void addKeys(QWidget* window);
    void resizeText(double factor);
    /// On the lecturer's display, if there is one.
    void notify(const QString& text);
    bool takeNumberKey(const QKeyEvent& event);
    void pickSlide();

    Kit kit_;
    double textSize_;
    QString display_;
    Presentation& presentation_;
    Ink& ink_;
    QString typedNumber_; ///< Of a slide, until Enter goes there.
    QPointer<QLabel> notice_;
    QPointer<QDialog> picker_;
    QElapsedTimer clock_;
    QTimer placing_;
    std::unique_ptr<QWidget> room_;
    std::unique_ptr<QWidget> lecturer_;
};

} // namespace dtlab
