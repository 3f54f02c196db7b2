// A *group* is slime chunks that are joined by their edges, with all that are joined to them. A
// *cluster* is a group, or else a solid rectangle that cannot grow, which lies within one group.
#pragma once

#include <array>

#include "core/pattern.h"
#include "core/position.h"
#include "math/slime_rule.h"

namespace slime {

enum class ClusterKind : u8 { group, rectangle };

HOST_DEVICE constexpr Position chunkAt(Position from, Cell cell) {
    return {addWrapping(from.x, cell.dx), addWrapping(from.z, cell.dz)};
}

// A group, or as much of it as `Cells` has room for, as offsets from one of its chunks.
template <class Cells>
class Group {
public:
    // It is empty if that chunk is not slime.
    template <class IsSlime>
    HOST_DEVICE explicit Group(IsSlime isSlime) {
        const auto add = [&](Cell cell) {
            if (cells.size() != cells.max_size() && isSlime(cell) && !has(cell))
                cells.push_back(cell);
        };
        add({0, 0});
        for (u32 edge = 0; edge < 4 * cells.size(); ++edge) {
            const Cell from = cells[edge / 4];
            const i32 step = edge % 2 == 0 ? 1 : -1;
            add(edge % 4 < 2 ? Cell{from.dx + step, from.dz} : Cell{from.dx, from.dz + step});
        }
    }

    HOST_DEVICE bool has(Cell cell) const {
        u32 i = 0;
        while (i < cells.size() && !(cells[i] == cell)) ++i;
        return i < cells.size();
    }

    // For each north-west corner and each height, the widest solid rectangle, if there is one.
    template <class Visit>
    HOST_DEVICE void forEachRectangle(Visit visit) const {
        for (u32 i = 0; i < cells.size(); ++i) {
            const Cell corner = cells[i];
            for (BlockSize size{~0U, 1};; ++size.height) {
                const u32 widest = size.width;
                size.width = 0;
                while (size.width < widest &&
                       has({corner.dx + i32(size.width), corner.dz + i32(size.height) - 1}))
                    ++size.width;
                if (size.width == 0) break;
                visit(corner, size);
            }
        }
    }

    Cells cells;
};

// Room for a group that a kernel follows. The largest of a whole world has about 25 chunks.
class FewCells {
public:
    struct Packed {
        u16 bytes;

        HOST_DEVICE static Packed of(Cell cell) { return {u16(u8(cell.dx) | u8(cell.dz) << 8)}; }
        HOST_DEVICE operator Cell() const { return {i8(bytes), i8(bytes >> 8)}; }
        HOST_DEVICE bool operator==(Cell cell) const { return bytes == of(cell).bytes; }
    };

    // NOLINTBEGIN(readability-identifier-naming): as in std::vector, which the host takes.
    HOST_DEVICE static constexpr u32 max_size() { return kRoom; }
    HOST_DEVICE u32 size() const { return size_; }
    HOST_DEVICE void push_back(Cell cell) { cells_[size_++] = Packed::of(cell); }
    // NOLINTEND(readability-identifier-naming)
    HOST_DEVICE Packed operator[](u32 i) const { return cells_[i]; }

private:
    static constexpr u32 kRoom = 32;

    std::array<Packed, kRoom> cells_;
    u32 size_ = 0;
};

// True if it holds a cluster of so many chunks, or is too large to tell.
HOST_DEVICE inline bool mayHoldCluster(const Group<FewCells>& group, ClusterKind kind, u32 least) {
    if (group.cells.size() == FewCells::max_size()) return true;
    if (group.cells.size() < least) return false;
    bool holds = kind == ClusterKind::group;
    if (!holds)
        group.forEachRectangle(
            [&](Cell /*corner*/, BlockSize size) { holds |= size.width * size.height >= least; });
    return holds;
}

}  // namespace slime
