#pragma once

#include "ui/style/theme.h"
#include "ui/talk/talk_session.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QVBoxLayout;

namespace dtlab {

/// The chosen slide's title, text, picture, live part, caption and notes. Each key typed is an edit of the
/// talk.
class SlideForm : public QWidget {
    Q_OBJECT

public:
    /// Where a live part can come from, in the order of the window's tabs.
    enum Source { Course, Lab, Scene };

    SlideForm(Theme theme, TalkSession& session);

    void focusTitle();

signals:
    /// The chosen slide is to show what that tab shows.
    void livePartWanted(dtlab::SlideForm::Source source);
    void openRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPlainTextEdit* addField(const QString& name, const std::string& key, int lines,
                             const QString& placeholder = {});
    void addInsertButtons();
    void addPictureButton();
    void addLiveButton();
    void showSlide();

    Theme theme_;
    TalkSession& session_;
    QVBoxLayout* column_;
    std::map<std::string, QPlainTextEdit*> fields_;
    QPushButton* picture_;
    QPushButton* live_;
};

} // namespace dtlab
