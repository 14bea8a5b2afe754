#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/recording.h"
#include "lessons/files/user_files.h"
#include "ui/text/language.h"

namespace dtlab {

Result<Exit> replayCommand(const Arguments& arguments)
{
    if (arguments.operand.empty())
        return failure(phrase("Name the recording to replay."));
    return readRecordingFile(QString::fromStdString(arguments.operand))
        .and_then([](const Recording& recording) {
            return SceneRun::of(recording.experiment).map([&](const SceneRun& start) {
                const Replay result = replay(recording, start, terminalProgress());
                printLine(worded(result.verdict(recording, start.schedule())));
                return result.firstDifference ? Exit::Failed : Exit::Done;
            });
        });
}

} // namespace dtlab
