// Turns whatever ends a command into one line on stderr and an exit status.
#include <exception>
#include <new>
#include <string>

#include "app/commands/commands.h"
#include "app/console.h"
#include "core/stop.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/signals.h"

int main(int argc, char** argv) {
    using slime::ExitStatus;
    slime::prepareProcess();
    slime::exitOnStopSignals(int(ExitStatus::incomplete));
    try {
        return int(slime::runCommandLine(slime::commandLine(argc, argv)));
    } catch (const slime::ClosedPipe&) {
        slime::clearStatus();
        return int(ExitStatus::incomplete);
    } catch (const slime::StoppedEarly& stopped) {
        slime::note(stopped.what());
        return int(ExitStatus::incomplete);
    } catch (const std::bad_alloc&) {
        slime::printError("pipeline_bench: out of memory");
    } catch (const std::exception& error) {
        slime::printError(std::string("pipeline_bench: ") + error.what());
    }
    return int(ExitStatus::failed);
}
