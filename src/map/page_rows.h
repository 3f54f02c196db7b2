// The rows of a search, as a page shows them and as files that it offers.
#pragma once

#include <list>

#include "io/write/formats.h"
#include "io/write/json.h"

namespace slime::map {

// The first rows, as objects. A place also has its `block`, its `distance` and a `teleport`.
class ShownRows final : public ResultSink {
public:
    explicit ShownRows(ResultHeading heading) : heading_(std::move(heading)) {}

    void row(std::span<const Value> values) override;

    Json rows = Json::array();

private:
    ResultHeading heading_;
};

// In each format that suits them, with the bytes that the command line prints.
class SavedRows final : public ResultSink {
public:
    SavedRows(const ResultHeading& heading, bool isOneWorld);

    void beginRows(u64 expected) override;
    void row(std::span<const Value> values) override;
    void endRows(bool isFinal) override;

    // By the format's name.
    Json files() const;

private:
    struct SavedFile {
        Format format;
        Output output = {};
        std::unique_ptr<ResultSink> writer = {};
    };

    std::list<SavedFile> files_;
};

}  // namespace slime::map
