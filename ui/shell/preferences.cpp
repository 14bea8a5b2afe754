#include "ui/shell/preferences.h"

#include "ui/text/language.h"

#include <QFileInfo>
#include <QStandardPaths>

#include <algorithm>

namespace dtlab {

Preferences::Preferences(const QString& folder)
    : folder_(folder), file_(folder + "/preferences.ini", QSettings::IniFormat)
{
    // A file without it is of format 1 too.
    if (!file_.contains("format"))
        file_.setValue("format", 1);
}

QString Preferences::usualFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
}

Language Preferences::language() const
{
    return languageNamed(file_.value("language").toString().toStdString()).value_or(systemLanguage());
}

void Preferences::setLanguage(Language language)
{
    file_.setValue("language", QString::fromUtf8(language.code));
}

Theme Preferences::theme() const
{
    return themeNamed(file_.value("theme").toString().toStdString()).value_or(themes().front());
}

void Preferences::setTheme(const Theme& theme)
{
    file_.setValue("theme", QString::fromStdString(theme.id));
}

double Preferences::textSize() const
{
    return std::clamp(file_.value("text_percent", 100).toInt(), 80, 200) / 100.0;
}

void Preferences::setTextSize(double size)
{
    file_.setValue("text_percent", qRound(100 * size));
}

QStringList Preferences::recentFiles() const
{
    return file_.value("recent").toStringList();
}

void Preferences::addRecentFile(const QString& path)
{
    constexpr int mostFiles = 8;
    QStringList files = QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles();
    files.removeDuplicates();
    file_.setValue("recent", files.mid(0, mostFiles));
}

} // namespace dtlab
