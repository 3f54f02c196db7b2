// GPU memory that is kept from run to run, and lists that kernels fill.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "runtime/vendor.cuh"

namespace slime::gpu {

// Counts every buffer that has been given up, since captured graphs may point into it.
inline std::atomic<u64> bufferReleases = 0;

template <class T>
class Buffer {
public:
    T* data() const { return memory_.get(); }
    u64 capacity() const { return capacity_; }

    // Growing discards the contents.
    T* reserve(u64 count) {
        if (count > capacity_) {
            memory_.reset();
            capacity_ = 0;
            memory_.reset(static_cast<T*>(vendor::allocate(count * sizeof(T))));
            capacity_ = count;
        }
        return data();
    }

    // For sizes that vary from run to run, since each growth waits for the device.
    T* reserveAmply(u64 count) { return reserve(count <= capacity_ ? count : count + count / 4); }

    // For a list that a kernel has filled. True if that kernel must run again.
    bool grewFor(u64 count) {
        const bool isFull = count > capacity_;
        reserveAmply(count);
        return isFull;
    }

    T* reserveZeroed(const vendor::Stream& stream, u64 count) {
        stream.zero(reserveAmply(count), count * sizeof(T));
        return data();
    }

    T* upload(const vendor::Stream& stream, std::span<const T> items) {
        stream.upload(reserve(items.size()), items.data(), items.size_bytes());
        return data();
    }

    std::vector<T> download(const vendor::Stream& stream, u64 count) const {
        std::vector<T> items(count);
        if (count == 0) return items;
        stream.download(items.data(), data(), count * sizeof(T));
        stream.wait();
        return items;
    }

private:
    struct Release {
        void operator()(T* memory) const {
            ++bufferReleases;
            vendor::release(memory);
        }
    };

    std::unique_ptr<T, Release> memory_;
    u64 capacity_ = 0;
};

template <class T>
class Pinned {
public:
    T& operator*() const { return *memory_; }
    T* operator->() const { return memory_.get(); }

private:
    std::unique_ptr<T, void (*)(void*)> memory_{new (vendor::allocatePinned(sizeof(T))) T(),
                                                vendor::releasePinned};
};

// A full list stores no more but goes on counting, and later kernels see it as empty. The host then
// grows it to the count and repeats the run.
template <class T>
struct DeviceList {
    T* items;
    u64* count;
    u64 capacity;
    u64 budget;

    __device__ void store(u64 slot, const T& item) const {
        if (slot < capacity) items[slot] = item;
    }
    __device__ void push(const T& item) const { store(vendor::fetchAdd(count, 1), item); }

    template <class ItemAt>
    __device__ void pushEach(u32 itemCount, ItemAt itemAt) const {
        const u64 first = vendor::fetchAdd(count, itemCount);
        for (u32 i = 0; i < itemCount; ++i) store(first + i, itemAt(i));
    }

    __device__ bool overBudget() const { return *static_cast<volatile u64*>(count) > budget; }
    __device__ u64 size() const { return *count <= capacity ? *count : 0; }
};

template <class T>
DeviceList<T> listIn(const Buffer<T>& buffer, u64* count, u64 budget = ~u64{0}) {
    return {buffer.data(), count, buffer.capacity(), budget};
}

// Repeats the kernels that `enqueue` launches until their list fits, and returns its length. One
// that is longer than the budget holds only so many.
template <class T, class Enqueue>
u64 fillList(const vendor::Stream& stream, Buffer<T>& list, Buffer<u64>& counter, Enqueue enqueue,
             u64 budget = ~u64{0}) {
    u64 length = 0;
    do {
        enqueue(listIn(list, counter.reserveZeroed(stream, 1), budget));
        length = counter.download(stream, 1).front();
    } while (list.grewFor(std::min(length, budget)));
    return length;
}

}  // namespace slime::gpu
