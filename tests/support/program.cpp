#include "support/program.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "io/write/output.h"
#include "support/devices.h"

namespace slime::test {

namespace fs = std::filesystem;

namespace {

Exit expecting(int status, Exit exit) {
    if (exit.status == status) return exit;
    throw std::runtime_error(
        fmt::format("the exit status is {} and not {}: {}", exit.status, status, exit.err));
}

}  // namespace

ScratchFolder::ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "pipeline_tests.XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) failOn("create", name);
    folder_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
}

std::string contentsOf(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

Exit runShell(const std::string& script) {
    const ScratchFolder folder;
    const std::string command =
        fmt::format("PATH='{}':\"$PATH\" bash -o pipefail '{}' </dev/null >'{}' 2>'{}'",
                    fs::read_symlink("/proc/self/exe").parent_path().string(),
                    folder.write("script", script), folder.path("out"), folder.path("err"));
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), contentsOf(folder.path("out")), contentsOf(folder.path("err"))};
}

Exit runProgram(const std::string& arguments) {
    return runShell(fmt::format("pipeline_bench {} --backend {}", arguments, backendName()));
}

std::string outputOf(const std::string& script) { return expecting(0, runShell(script)).out; }
std::string programOutput(const std::string& arguments) {
    return expecting(0, runProgram(arguments)).out;
}
std::string programError(const std::string& arguments) {
    return expecting(1, runProgram(arguments)).err;
}

}  // namespace slime::test
