#pragma once

#include "ui/screens/screen.h"
#include "ui/talk/slide_form.h"
#include "ui/text/kit.h"

class QLabel;

namespace dtlab {

class SlidePreview;
class Thumbnails;

/// A talk being written: its thumbnails, the chosen slide as the room will see it, and that slide's fields.
class TalkScreen : public Screen {
    Q_OBJECT

public:
    TalkScreen(Kit kit, TalkSession& session);

    Playback& playback() override;
    std::optional<Figure> figure() const override { return std::nullopt; }
    /// Of the slide in the preview.
    Result<Experiment> experiment() const override;
    /// Which slide of the whole talk is in the preview.
    int shownSlide() const;
    void showSlide(int index);
    SlideForm& form() { return *form_; }

signals:
    void presentRequested();
    void handoutRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    /// A picture that is dropped here becomes the slide's.
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeStrip();
    QWidget* makeStage();
    void refresh();
    void showProblems();

    Kit kit_;
    TalkSession& session_;
    Thumbnails* thumbnails_;
    SlidePreview* preview_;
    QLabel* problems_;
    SlideForm* form_;
    QString remark_; ///< On a change to the file from outside.
    QTimer pause_;
};

} // namespace dtlab
