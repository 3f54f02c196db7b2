// A shared library that only some machines have, such as a GPU's driver.
#pragma once

namespace slime {

// It stays loaded until the process ends.
class SystemLibrary {
public:
    SystemLibrary(const char* nameOnLinux, const wchar_t* nameOnWindows);

    bool isInstalled() const { return handle_ != nullptr; }
    // Null if it has no such function.
    void* find(const char* function) const;

private:
    void* handle_;
};

}  // namespace slime
