// Cuts the lines of a table into rows, by its header if it has one.
#pragma once

#include <array>
#include <map>

#include "io/read/position_rows.h"
#include "io/read/totals_row.h"

namespace slime {

class Table {
public:
    Table(LineReader& file, PositionRows& rows)
        : file_(file), options_(rows.options()), rows_(rows) {}

    bool hasHeader() const { return header_.has_value(); }
    ColumnChoice columns() const;
    // Whether the line has whole numbers where a row has them.
    bool readsAsRow(std::string_view line) const;
    bool startsWithPattern(std::string_view line) const;
    // These head the next row, unless the table has a real header.
    void expectNames(std::vector<std::string> names) { commentNames_ = std::move(names); }

    void split(std::string_view line);
    // Takes more lines while a quote is open, but lets no stray quote swallow rows.
    std::string_view splitRecord(std::string_view line);

    // The rest is about the line that was last split.
    const Fields& fields() const { return fields_; }
    // It has the delimiter of a header that names more than the wanted columns.
    bool isOfWideTable() const;
    // Throws BadText.
    void readRecord(std::string_view line);
    // After a plain row with this delimiter has been read.
    void readPlainRun(char delimiter);
    // False if it is no header.
    bool adoptAsHeader();
    bool headerHasUnknownNames() const;

private:
    struct Header {
        ColumnChoice columns;
        size_t width;
        char delimiter;
        bool isComment = false;
    };

    bool seedsOnly() const { return options_.wanted == Wanted::seeds; }
    std::array<size_t, 2> numberColumns() const;
    void refuseEmptyFirstColumn(bool isIndented);
    void readRow();
    void adoptCommentAsHeader();
    std::optional<ColumnChoice> namedColumns(std::span<const std::string> names) const;
    std::optional<ColumnChoice> headerColumns(std::span<const std::string> names) const;

    LineReader& file_;
    const ReadOptions& options_;
    PositionRows& rows_;
    std::string record_;
    Fields fields_;
    std::optional<Header> header_;
    TotalsRow totals_;
    std::vector<std::string> commentNames_;
    // The first line with each number of tab-separated values.
    std::map<size_t, u64> indentedWidths_;
    std::map<size_t, u64> plainWidths_;
};

}  // namespace slime
