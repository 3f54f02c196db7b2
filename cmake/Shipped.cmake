# Writes the source that src/io/shipped.h declares.
set(shipped_entries "")
macro(ship name purpose)
  file(READ ${PROJECT_SOURCE_DIR}/data/${name} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/${name})
  string(APPEND shipped_entries "    {\"${name}\", \"${purpose}\", R\"data(${text})data\"},\n")
endmacro()

ship(best-farms.csv "The best farms that we know, from spawn to the whole world")
ship(nearest-blocks.csv "The solid blocks from 3x3 to 5x5 that are nearest to 0,0 in any seed")
ship(world-5x5.csv "Every position in the world at which some seed has a 5x5")
ship(world-6x4.csv "The same for a 6x4")
ship(positions.txt "Sample positions, for the benchmark and for solve")
ship(seen-slime.txt "Sample slime chunks, for crack")

set(shipped_source ${PROJECT_BINARY_DIR}/shipped.cpp)
file(CONFIGURE OUTPUT ${shipped_source} @ONLY CONTENT [[
#include "io/shipped.h"

constexpr slime::ShippedFile kFiles[] = {
@shipped_entries@};

std::span<const slime::ShippedFile> slime::shippedFiles() { return kFiles; }
]])
