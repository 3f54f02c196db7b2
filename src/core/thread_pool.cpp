#include "core/thread_pool.h"

#include <utility>

namespace slime {

ThreadPool::~ThreadPool() {
    const std::scoped_lock lock(mutex_);
    isClosing_ = true;
    hasWork_.notify_all();
}

void ThreadPool::forEach(u64 count, u64 grain, const Work& work) {
    const u64 wanted = std::min<u64>(size_, divideRoundingUp(count, grain));
    while (threads_.size() + 1 < wanted) {
        threads_.emplace_back([this, thread = u32(threads_.size() + 1)] {
            std::unique_lock lock(mutex_);
            while (!isClosing_)
                if (next_ < count_)
                    takeGrains(lock, thread);
                else
                    hasWork_.wait(lock);
        });
    }
    std::unique_lock lock(mutex_);
    std::tie(work_, next_, count_, grain_) = std::tuple(&work, 0, count, grain);
    if (wanted > 1) hasWork_.notify_all();
    takeGrains(lock, 0);
    isIdle_.wait(lock, [&] { return busy_ == 0; });
    if (error_) std::rethrow_exception(std::exchange(error_, {}));
}

void ThreadPool::takeGrains(std::unique_lock<std::mutex>& lock, u32 thread) {
    ++busy_;
    while (next_ < count_) {
        const u64 begin = std::exchange(next_, std::min(next_ + grain_, count_));
        const u64 end = next_;
        lock.unlock();
        try {
            (*work_)(begin, end, thread);
            lock.lock();
        } catch (...) {
            lock.lock();
            error_ = std::current_exception();
            next_ = count_;
        }
    }
    if (--busy_ == 0) isIdle_.notify_one();
}

}  // namespace slime
