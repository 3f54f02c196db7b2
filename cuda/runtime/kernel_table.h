// Every kernel that the host can launch, with its arguments as the host's compiler lays them out.
// The table is whole before main() starts.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "math/integers.h"

namespace slime::gpu {

// In bytes, from the start of the first argument.
struct ArgumentPlace {
    u32 offset;
    u32 size;
};

struct KernelEntry {
    std::string name;
    std::vector<ArgumentPlace> arguments;
};

inline std::vector<KernelEntry>& kernelTable() {
    static std::vector<KernelEntry> table;
    return table;
}

// The compiler spells this function as "... [with auto kKernel = slime::gpu::name; ...]".
template <auto kKernel>
std::string_view kernelName() noexcept {
    std::string_view text = __PRETTY_FUNCTION__;
    text = text.substr(0, text.find_first_of(";]"));
    return text.substr(text.find_last_of(":& ") + 1);
}

// It takes only the kernel's type, since its address would keep its body in the host's code.
template <class... Parameters>
u32 enterKernel(std::string_view name,
                std::type_identity<void (*)(Parameters...)> /*kernel*/) noexcept {
    static_assert((std::is_trivially_copyable_v<Parameters> && ...));
    KernelEntry entry{std::string(name), {}};
    u32 end = 0;
    const auto add = [&](u32 size, u32 alignment) {
        entry.arguments.push_back({u32(divideRoundingUp(end, alignment)) * alignment, size});
        end = entry.arguments.back().offset + size;
    };
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some parameters are pointers.
    (add(sizeof(Parameters), alignof(Parameters)), ...);
    kernelTable().push_back(std::move(entry));
    return u32(kernelTable().size() - 1);
}

// A kernel's place in the table. To name it is to enter it.
template <auto kKernel>
inline const u32 kKernelNumber =
    enterKernel(kernelName<kKernel>(), std::type_identity<decltype(kKernel)>());

}  // namespace slime::gpu
