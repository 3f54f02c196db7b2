// Threads that wait for work, and share a range of items a grain at a time.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "math/integers.h"

namespace slime {

class ThreadPool {
public:
    using Work = std::function<void(u64 begin, u64 end, u32 thread)>;

    // The caller is one of the threads. The others start when they are first needed.
    explicit ThreadPool(u32 size) : size_(size) {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    u32 size() const { return size_; }

    // About eight grains a thread, so that the threads end together.
    u64 grainFor(u64 count, u64 most) const { return std::clamp<u64>(count / size_ / 8, 1, most); }

    // One call at a time. Passes an exception on.
    void forEach(u64 count, u64 grain, const Work& work);

private:
    void takeGrains(std::unique_lock<std::mutex>& lock, u32 thread);

    u32 size_;
    std::mutex mutex_;
    std::condition_variable hasWork_;
    std::condition_variable isIdle_;
    const Work* work_ = nullptr;
    u64 next_ = 0;
    u64 count_ = 0;
    u64 grain_ = 0;
    u32 busy_ = 0;
    bool isClosing_ = false;
    std::exception_ptr error_;
    std::vector<std::jthread> threads_;
};

}  // namespace slime
