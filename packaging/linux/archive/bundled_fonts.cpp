// A library that only the archive's program loads. It points fontconfig at the archive's fonts.conf.
// FONTCONFIG_FILE would do the same, but every program that dtlab starts would inherit it.

#include <QFile>
#include <QGuiApplication>

#include <fontconfig/fontconfig.h>

namespace {

void useBundledFonts()
{
    if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
        return; // A command that draws nothing need not wait for fonts.

    const QByteArray path =
        QFile::encodeName(QCoreApplication::applicationDirPath() + "/../share/fonts/fonts.conf");
    FcConfig* config = FcConfigCreate();
    if (FcConfigParseAndLoad(config, reinterpret_cast<const FcChar8*>(path.constData()), FcTrue))
        FcConfigSetCurrent(config); // This takes a reference of its own.
    FcConfigDestroy(config);
}

} // namespace

// Qt calls it while the application is constructed, before any font is looked up.
Q_COREAPP_STARTUP_FUNCTION(useBundledFonts)
