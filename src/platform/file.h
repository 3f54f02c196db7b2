// Files that are written without a buffer, with every call checked.
#pragma once

#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace slime {

// The reader has gone, as `head` does. It is not an error to report.
struct ClosedPipe : std::exception {};

// Throws a std::system_error for errno, which reads "cannot <action> <name>: <reason>".
[[noreturn]] void failOn(std::string_view action, std::string_view name);

// Copies share the open file, and the last one closes it.
class File {
public:
    // Both make the file. `open` leaves the contents of one that exists, which `createNew` refuses.
    static File open(const std::string& path);
    static File createNew(const std::string& path);
    static File standardOutput();
    // Standard output for "-", and either standard stream for a path that leads to it.
    static std::optional<File> standardStreamAt(const std::string& path);

    void write(std::string_view text) const;
    // Waits for the disk, which may only now turn out to be full.
    void sync() const;
    // False if another process holds the lock.
    bool tryLock() const;
    bool isTerminal() const;
    // Such as a pipe or a terminal, and unlike a disk, however slow.
    bool waitsForReader() const;
    // Whether the next write would throw ClosedPipe.
    bool hasLostReader() const;

private:
    File(int descriptor, std::string name);

    std::shared_ptr<const int> descriptor_;
    std::string name_;
};

// Null, with errno set, if it cannot. Others may go on writing the file, and rename it.
std::FILE* openToRead(const std::filesystem::path& path);

// The same, but "-" is standard input, which is left open.
using InputFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
InputFile openInput(const std::string& path);

// Replaces a file that has the new name.
void renameFile(const std::filesystem::path& from, const std::filesystem::path& to);

// So that a file that was just made or renamed in it outlives a power cut.
void syncDirectory(const std::filesystem::path& directory);

// Also by another name, since Windows takes names in any case.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

bool isStandardInput(const std::filesystem::path& path);

bool mayWriteIn(const std::filesystem::path& directory);

}  // namespace slime
