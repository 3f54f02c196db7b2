// A list that many threads append to, within one budget.
#pragma once

#include <atomic>
#include <vector>

#include "math/integers.h"

namespace slime::cpu {

template <class T>
class SharedList {
public:
    // One thread's part, on a cache line of its own.
    class alignas(64) Part {
    public:
        explicit Part(SharedList& list) : list_(&list) {}

        void push(const T& item) {
            items_.push_back(item);
            if (items_.size() % kReportEvery == 0) list_->reported_ += kReportEvery;
        }

        template <class ItemAt>
        void pushEach(u32 count, ItemAt itemAt) {
            for (u32 i = 0; i < count; ++i) push(itemAt(i));
        }

        // May be late in saying so. SharedList::overBudget is exact.
        bool overBudget() const {
            return list_->reported_.load(std::memory_order_relaxed) > list_->budget_;
        }

    private:
        friend SharedList;
        static constexpr u64 kReportEvery = 1024;

        SharedList* list_;
        std::vector<T> items_;
    };

    SharedList(u32 threads, u64 budget) : budget_(budget), parts_(threads, Part(*this)) {}

    Part& part(u32 thread) { return parts_[thread]; }

    bool overBudget() const { return size() > budget_; }

    std::vector<T> gather() {
        std::vector<T> all;
        all.reserve(size());
        for (Part& part : parts_) {
            all.insert(all.end(), part.items_.begin(), part.items_.end());
            part.items_ = std::vector<T>();
        }
        return all;
    }

private:
    u64 size() const {
        u64 total = 0;
        for (const Part& part : parts_) total += part.items_.size();
        return total;
    }

    u64 budget_;
    std::atomic<u64> reported_ = 0;
    std::vector<Part> parts_;
};

}  // namespace slime::cpu
