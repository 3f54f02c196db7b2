// Scratch files, and the built program run through a shell as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/output_file.h"

namespace slime::test {

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::string path(std::string_view name) const { return (folder_ / name).string(); }
    // Returns the path.
    std::string write(std::string_view name, std::string_view contents) const;

private:
    std::filesystem::path folder_;
};

std::string contentsOf(const std::string& path);
std::vector<std::string> linesOf(const std::string& text);

class CapturedOutput {
public:
    Output& output() { return file_.output(); }
    std::string text() const { return contentsOf(file_.currentPath()); }

private:
    ScratchFolder folder_;
    OutputFile file_{folder_.path("out"), Replace::nothing};
};

struct Exit {
    int status;
    std::string out;
    std::string err;
};

// In the script, `pipeline_bench` is the program that was built with the tests.
Exit runShell(const std::string& script);

// The standard output of a script that must succeed.
std::string outputOf(const std::string& script);

// On the back end under test.
Exit runProgram(const std::string& arguments);
std::string programOutput(const std::string& arguments);
// The standard error of a command that must exit 1.
std::string programError(const std::string& arguments);

}  // namespace slime::test
