#pragma once

#include "ui/slides/slide_still.h"
#include "ui/widgets/background_job.h"

#include <QListWidget>

#include <map>

namespace dtlab {

/// Small pictures of slides, each over its number and heading, and marked where it has a problem. They fill
/// in one by one while it is on show, with their experiments run in the background.
class Thumbnails : public QListWidget {
    Q_OBJECT

public:
    struct Entry {
        QString label;
        std::optional<Slide> slide; ///< Nothing for one that cannot be read.
    };

    /// Without answers, they can be shown to the room.
    Thumbnails(Kit kit, int width, bool withAnswers);

    void setEntries(std::vector<Entry> entries);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Drawn {
        QIcon picture;
        std::vector<Message> problems;
    };

    void drawNext();
    /// Returns false if it must wait for a formula.
    bool draw(const Slide& slide);
    void showDrawn();

    Kit kit_;
    bool withAnswers_;
    std::vector<Entry> entries_;
    std::map<std::string, StepStill> stills_; ///< By the live part.
    std::map<std::string, Drawn> drawn_;      ///< By all that the slide shows.
    QTimer soon_;
    BackgroundJob running_;
};

} // namespace dtlab
