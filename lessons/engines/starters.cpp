#include "lessons/engines/starters.h"

#include "lessons/engines/shell_words.h"
#include "lessons/files/user_files.h"

#include <QFileInfo>

namespace dtlab {

const std::vector<EngineStarter>& engineStarters()
{
    static const std::vector<EngineStarter> starters{
        {"python", phrase("A starter in Python"), "starter.py", "mine.py", "", "python3 {}"},
        {"cpp", phrase("A starter in C++"), "starter.cpp", "mine.cpp", "c++ -std=c++17 -O2 {} -o {program}",
         "{program}"},
        {"javascript", phrase("A starter in JavaScript"), "starter.js", "mine.js", "", "{}"},
        {"bullet", phrase("An adapter for %1").arg("Bullet"), "bullet.cpp", "bullet.cpp",
         "c++ -std=c++20 -O2 {} $(pkg-config --cflags --libs bullet) -o {program}", "{program}"},
        {"ode", phrase("An adapter for %1").arg("ODE"), "ode.cpp", "ode.cpp",
         "c++ -std=c++20 -O2 {} $(pkg-config --cflags --libs ode) -o {program}", "{program}"},
        {"rapier", phrase("An adapter for %1").arg("Rapier"), "rapier.mjs", "rapier.mjs",
         "npm install @dimforge/rapier3d-compat", "node {}"},
    };
    return starters;
}

Result<void> writeStarter(const EngineStarter& starter, const QString& path)
{
    return readTextFile(":/engines/" + starter.resource).and_then([&](const std::string& text) {
        return writeFile(path, QByteArray::fromStdString(text));
    });
}

std::string withStarterPath(const std::string& pattern, const QString& path)
{
    const QFileInfo file(path);
    return QString::fromStdString(pattern)
        .replace("{program}", quotedForShell(file.path() + '/' + file.completeBaseName()))
        .replace("{}", quotedForShell(path))
        .toStdString();
}

} // namespace dtlab
