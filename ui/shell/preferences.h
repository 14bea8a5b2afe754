#pragma once

#include "ui/style/theme.h"

#include <QSettings>

namespace dtlab {

/// What the user has chosen about the window, kept between starts.
class Preferences {
public:
    /// `folder` also holds the learner's progress.
    explicit Preferences(const QString& folder);
    static QString usualFolder();

    const QString& folder() const { return folder_; }

    /// The system's, until the user chooses.
    Language language() const;
    void setLanguage(Language language);
    Theme theme() const;
    void setTheme(const Theme& theme);
    /// As a multiple of the theme's own.
    double textSize() const;
    void setTextSize(double size);
    /// The name of the one that a room sees; empty to leave it open.
    QString display() const { return file_.value("display").toString(); }
    void setDisplay(const QString& name) { file_.setValue("display", name); }
    /// Newest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);

private:
    QString folder_;
    QSettings file_;
};

} // namespace dtlab
