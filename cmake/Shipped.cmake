# Writes the sources that src/io/shipped.h and src/map/page_files.h declare.

# Appends to `entries`. `fields` are those that come before the file's text.
function(build_in path fields)
  file(READ ${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  set(entries "${entries}    {${fields}, R\"data(${text})data\"},\n" PARENT_SCOPE)
endfunction()

function(write_entries source header type getter)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@header@"

static const @type@ kFiles[] = {
@entries@};

std::span<const @type@> @getter@() { return kFiles; }
]])
  set(entries "" PARENT_SCOPE)
endfunction()

function(ship name purpose)
  build_in(${PROJECT_SOURCE_DIR}/data/${name} "\"${name}\", \"${purpose}\"")
  set(entries "${entries}" PARENT_SCOPE)
endfunction()

set(entries "")
ship(best-farms.csv "The best farms that we know, from spawn to the whole world")
ship(nearest-blocks.csv "The solid blocks from 3x3 to 5x5 that are nearest to 0,0 in any seed")
ship(world-5x5.csv "Every position in the world at which some seed has a 5x5")
ship(world-6x4.csv "The same for a 6x4")
ship(bedrock-clusters.csv "The largest clusters of Bedrock edition, near 0,0 and anywhere")
ship(bedrock-farms.csv "The same for its best farms")
ship(positions.txt "Sample positions, for the benchmark and for solve")
ship(seen-slime.txt "Sample slime chunks, for crack")
set(shipped_source ${PROJECT_BINARY_DIR}/shipped.cpp)
write_entries(${shipped_source} io/shipped.h slime::ShippedFile slime::shippedFiles)

file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
foreach(path ${page_files} ${LEAFLET_DIR}/leaflet.min.js ${LEAFLET_DIR}/leaflet.css)
  cmake_path(GET path FILENAME name)
  build_in(${path} "\"${name}\"")
endforeach()
set(page_source ${PROJECT_BINARY_DIR}/page_files.cpp)
write_entries(${page_source} map/page_files.h slime::map::PageFile slime::map::pageFiles)
