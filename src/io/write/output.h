// A stream of results, which gathers short pieces of text into few writes.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "math/integers.h"
#include "platform/file.h"

namespace slime {

class Output {
public:
    explicit Output(File file) : file_(std::move(file)) {}
    // It keeps its text.
    Output() = default;

    // For whoever shares a terminal with it.
    std::function<void()> beforeWrite = [] {};

    // Null if it keeps its text.
    const File* file() const { return file_ ? &*file_ : nullptr; }
    const std::string& kept() const { return unwritten_; }
    bool isTerminal() const { return file_ && file_->isTerminal(); }
    // The number of the write that is under way, or 0. Any thread may ask.
    u64 currentWrite() const { return currentWrite_; }

    void add(std::string_view text) {
        unwritten_ += text;
        if (unwritten_.size() >= size_t{1} << 16) flush();
    }
    // Not left to the destructor, since a write may throw. After one that did, none follows.
    void flush() {
        if (!file_) return;
        if (!unwritten_.empty() && !std::exchange(hasFailed_, true)) {
            beforeWrite();
            currentWrite_ = ++writes_;
            file_->write(unwritten_);
            currentWrite_ = 0;
            hasFailed_ = false;
        }
        unwritten_.clear();
    }

    void write(std::string_view text) {
        add(text);
        flush();
    }

private:
    std::optional<File> file_;
    bool hasFailed_ = false;
    std::string unwritten_;
    u64 writes_ = 0;
    std::atomic<u64> currentWrite_ = 0;
};

}  // namespace slime
