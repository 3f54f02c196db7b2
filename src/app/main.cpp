// Turns whatever ends a command into one line on stderr and an exit status.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "app/command_line.h"
#include "io/text/messages.h"
#include "io/write/output.h"

int main(int argc, char** argv) {
    using slime::ExitStatus;
    // Fill any closed standard stream, or the next file opened would take its place and its writes.
    int filler = 0;
    while (filler >= 0 && filler <= STDERR_FILENO) filler = open("/dev/null", O_RDONLY);
    close(filler);
    // A closed pipe or a file size limit should fail the write, and not kill the process.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        return int(slime::runCommandLine(std::vector<std::string>(argv + 1, argv + argc)));
    } catch (const slime::ClosedPipe&) {
        slime::clearStatus();
        return int(ExitStatus::incomplete);
    } catch (const std::bad_alloc&) {
        slime::note("pipeline_bench: out of memory");
    } catch (const std::exception& error) {
        slime::note(std::string("pipeline_bench: ") + error.what());
    }
    return int(ExitStatus::failed);
}
