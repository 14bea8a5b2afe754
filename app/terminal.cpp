#include "app/terminal.h"

#include "lessons/files/user_files.h"
#include "ui/text/language.h"

#include <QElapsedTimer>

#include <cstdio>
#include <memory>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace dtlab {
namespace {

void printError(const QString& text)
{
    std::fputs(text.toUtf8().constData(), stderr);
}

/// Set while printInto() runs.
const TextSink* divertedTo = nullptr;

class ProgressLine {
public:
    ProgressLine() { clock_.start(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    ~ProgressLine()
    {
        if (shown_)
            printError("\r     \r");
    }

    void show(double share)
    {
        if (!clock_.hasExpired(shown_ ? 100 : 1000))
            return;
        clock_.start();
        shown_ = true;
        printError(QString("\r%1%\r").arg(qRound(100 * share), 3));
    }

private:
    QElapsedTimer clock_;
    bool shown_ = false;
};

} // namespace

void prepareTerminal()
{
#ifdef _WIN32
    // The same bytes as on any other system: UTF-8, with plain line ends.
    SetConsoleOutputCP(CP_UTF8);
    _setmode(fileno(stdout), _O_BINARY);
#endif
}

bool print(std::string_view text)
{
    if (divertedTo)
        return (*divertedTo)(text);
    return std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
}

void printLine(const QString& line)
{
    print(line.toStdString() + '\n');
}

Result<void> printInto(const std::string& path, const std::function<bool()>& command)
{
    return writeFile(QString::fromStdString(path), [&](const TextSink& file) {
        bool isWhole = file(byteOrderMark);
        const TextSink sink = [&](std::string_view text) { return isWhole = isWhole && file(text); };
        divertedTo = &sink;
        const bool isDone = command();
        divertedTo = nullptr;
        return isDone && isWhole;
    });
}

Result<void> finishPrinting()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        return failure(phrase("The output cannot be written.").at({"stdout"}));
    return {};
}

void warn(const Message& message)
{
    std::fflush(stdout);
    printError("dtlab: " + reported(message) + '\n');
}

Progress terminalProgress()
{
    if (isatty(fileno(stderr)) == 0)
        return {};
    return [line = std::make_shared<ProgressLine>()](double share) {
        line->show(share);
        return true;
    };
}

} // namespace dtlab
