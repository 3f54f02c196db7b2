#include "scheduler.h"

#include <ucontext.h>

#include <algorithm>
#include <csetjmp>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace slime::emulator {
namespace {

enum class State : u8 { ready, waitsForWarp, waitsForBlock, finished };

struct Fiber {
    std::array<std::byte, size_t{64} << 10> stack;
    std::jmp_buf place;
    bool hasStarted = false;
    State state = State::finished;
    u32 value = 0;
};

struct Machine {
    std::vector<std::unique_ptr<Fiber>> fibers;
    std::jmp_buf scheduler;
    const std::function<void()>* kernel = nullptr;
    Exchange lastExchange{};
};

thread_local Machine machine;

// NOLINTBEGIN(cert-err52-cpp): swapcontext makes a system call, which would take most of the time.
void pause(State state) {
    Fiber& fiber = *machine.fibers[threadIdx.x];
    fiber.state = state;
    if (_setjmp(fiber.place) == 0) _longjmp(machine.scheduler, 1);
}

void runKernels() {
    for (;;) {
        (*machine.kernel)();
        pause(State::finished);
    }
}

void start(Fiber& fiber) {
    ucontext_t context;
    if (getcontext(&context) != 0) throw std::runtime_error("cannot make a fiber");
    context.uc_stack = {.ss_sp = fiber.stack.data(), .ss_flags = 0, .ss_size = fiber.stack.size()};
    makecontext(&context, runKernels, 0);
    fiber.hasStarted = true;
    if (setcontext(&context) != 0) throw std::runtime_error("cannot start a fiber");
}

void resume(u32 thread) {
    threadIdx.x = thread;
    if (_setjmp(machine.scheduler) != 0) return;
    Fiber& fiber = *machine.fibers[threadIdx.x];
    if (!fiber.hasStarted) start(fiber);
    _longjmp(fiber.place, 1);
}
// NOLINTEND(cert-err52-cpp)

// Until its lanes have finished, or wait for the block.
void runWarp(u32 first, u32 lanes) {
    for (;;) {
        Exchange next{};
        u32 waiting = 0;
        for (u32 lane = 0; lane < lanes; ++lane) {
            const Fiber& fiber = *machine.fibers[first + lane];
            if (fiber.state != State::finished) resume(first + lane);
            waiting += fiber.state == State::waitsForWarp ? 1 : 0;
            next.values[lane] = fiber.value;
            next.nonzero |= u64{fiber.value != 0} << lane;
        }
        if (waiting == 0) return;
        if (waiting != kLanes) throw std::logic_error("only some lanes reached a warp operation");
        machine.lastExchange = next;
    }
}

}  // namespace

void runGrid(u32 blocks, u32 threads, const std::function<void()>& kernel) {
    while (machine.fibers.size() < threads) machine.fibers.push_back(std::make_unique<Fiber>());
    const std::span block(machine.fibers.data(), threads);
    machine.kernel = &kernel;
    gridDim.x = blocks;
    for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x) {
        for (const auto& fiber : block) fiber->state = State::ready;
        while (std::ranges::any_of(block,
                                   [](auto& fiber) { return fiber->state != State::finished; })) {
            for (u32 first = 0; first < threads; first += kLanes)
                runWarp(first, std::min(kLanes, threads - first));
        }
    }
}

const Exchange& exchange(u32 value) {
    machine.fibers[threadIdx.x]->value = value;
    pause(State::waitsForWarp);
    return machine.lastExchange;
}

void waitForBlock() { pause(State::waitsForBlock); }

}  // namespace slime::emulator
