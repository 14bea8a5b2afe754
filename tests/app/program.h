#pragma once

#include "tests/support/suites.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

namespace dtlab {

inline QByteArray bytesOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Runs the built program from outside: in a folder and a home of its own, with no display.
class ProgramUser {
protected:
    ProgramUser()
    {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "LANGUAGE"})
            environment.remove(name);
        for (const char* name : {"XDG_RUNTIME_DIR", "XDG_DATA_HOME"})
            environment.insert(name, folder.path());
        environment.insert("LC_ALL", "C.UTF-8");
        environment.insert("PATH", QFileInfo(DTLAB_PROGRAM).path() + ':' + environment.value("PATH"));
    }

    /// Each returns the exit status.
    int dtlab(const QString& line) { return finish(*start(DTLAB_PROGRAM, QProcess::splitCommand(line))); }
    int shell(const QString& line) { return finish(*start("bash", {"-c", line})); }

    std::unique_ptr<QProcess> start(const QString& program, const QStringList& arguments) const
    {
        auto process = std::make_unique<QProcess>();
        process->setProcessEnvironment(environment);
        process->setWorkingDirectory(folder.path());
        process->start(program, arguments);
        return process;
    }

    int finish(QProcess& process)
    {
        const bool finished = process.waitForFinished(240'000);
        out = QString::fromUtf8(process.readAllStandardOutput());
        errors = QString::fromUtf8(process.readAllStandardError());
        return finished && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    void write(const QString& name, const QByteArray& content) const
    {
        QDir().mkpath(QFileInfo(folder.filePath(name)).path());
        QFile file(folder.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) == content.size());
    }

    QByteArray read(const QString& name) const { return bytesOf(folder.filePath(name)); }

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QTemporaryDir folder;
    QString out;
    QString errors;
};

} // namespace dtlab
