// Preloaded into Wine, this tells tests/windows/driver_bridge.cpp where the Linux driver's calls
// are.
#include <dlfcn.h>

#include <cstdint>
#include <cstdlib>
#include <string>

namespace {

void* findInDriver(const char* name) { return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name); }

[[gnu::constructor]] void lendDriver() {
    setenv("FIND_IN_DRIVER", std::to_string(reinterpret_cast<std::uintptr_t>(findInDriver)).c_str(),
           1);
}

}  // namespace
