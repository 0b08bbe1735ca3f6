# The settings that all of the project's targets share.

# Most files take less time to compile than the headers that they include, so many are compiled as one by default.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

# Such a unit takes up to 2.5 GB to compile, so Ninja starts no more of them at once than memory holds.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR units_at_once "1 + (${megabytes} - 2560) / 2560")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS longrun=${units_at_once})

function(longrun_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES JOB_POOL_COMPILE longrun)
  # Headers that are not installed are included by their path from the root.
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor -Woverloaded-virtual
    # Designated initialisers leave members at their defaults on purpose.
    -Wno-missing-field-initializers
    # When optimising, g++ 12 sees faults that are not there in fmt and in its own variant, string and vector code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>
    # In position-independent code, g++ would otherwise not inline any function that a shared object could replace.
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
    # Fused multiply-adds would make a report depend on the processor.
    -ffp-contract=off)
  # A slot's rules count the bits of masks, which is otherwise a library call on x86-64.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(${target} PRIVATE -mpopcnt)
  endif()
  # Highway builds the instruction sets of `Isa` alone, whatever targets its later versions add.
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_AVX3|HWY_NEON))")
endfunction()

# Lowers an optimised build's level to O2 or Og. Code compiles at Og in well under half the time that O3 takes.
function(longrun_optimise target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-${level}>)
  # These passes take a fifth of g++'s time at O2, and gain too little for the benchmarks to show.
  set(skipped_passes -fno-devirtualize-speculatively -fno-expensive-optimizations -fno-gcse -fno-inline-functions
    -fno-ipa-icf -fno-reorder-blocks-and-partition -fno-schedule-insns2)
  target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:${skipped_passes}>")
endfunction()

# longrun_library(NAME [HOT|WARM|COLD regex...]... LINK libraries...) makes longrun::NAME from every source below the
# current folder. The expressions match paths from there, and the first that matches a source decides. HOT sources have
# the innermost loops and get the build's full optimisation. COLD ones, such as readers and reports, take none of a
# user's time and get Og. The rest are WARM, and get O2.
function(longrun_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" LINK)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  set(HOT_sources "")
  set(WARM_sources "")
  set(COLD_sources "")
  # A Highway kernel is hot. It includes itself once for each instruction set, so it cannot share a translation unit.
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "^#define HWY_TARGET_INCLUDE")
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      list(APPEND HOT_sources ${source})
      list(REMOVE_ITEM sources ${source})
    endif()
  endforeach()

  foreach(word IN LISTS given_UNPARSED_ARGUMENTS)
    if(word MATCHES "^(HOT|WARM|COLD)$")
      set(part ${word})
      continue()
    endif()
    set(matches ${sources})
    list(FILTER matches INCLUDE REGEX ${word})
    if(NOT matches)
      message(FATAL_ERROR "No source of longrun::${name} matches ${word}")
    endif()
    list(APPEND ${part}_sources ${matches})
    list(REMOVE_ITEM sources ${matches})
  endforeach()

  add_library(longrun_${name} STATIC ${WARM_sources} ${sources})
  target_link_libraries(longrun_${name} ${given_LINK})
  longrun_optimise(longrun_${name} O2)
  foreach(part HOT COLD)
    if(${part}_sources)
      string(TOLOWER longrun_${name}_${part} objects)
      add_library(${objects} OBJECT ${${part}_sources})
      longrun_configure(${objects})
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
      target_include_directories(${objects} PRIVATE include)
      target_link_libraries(${objects} ${given_LINK})
      target_sources(longrun_${name} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
  endforeach()
  if(HOT_sources)
    # g++ stops inlining once a unit has grown by 40%, which in a large one leaves calls in the innermost loops.
    target_compile_options(longrun_${name}_hot PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
  endif()
  if(COLD_sources)
    longrun_optimise(longrun_${name}_cold Og)
  endif()

  add_library(longrun::${name} ALIAS longrun_${name})
  set_target_properties(longrun_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(longrun_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  longrun_configure(longrun_${name})
endfunction()

# longrun_embed(TARGET NAME FOLDER patterns...) gives the target a header, NAME.hpp, whose array NAME holds the path
# and the content of each matching file.
function(longrun_embed target name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  set(entries "")
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
    file(READ ${folder}/${path} bytes HEX)
    file(SIZE ${folder}/${path} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "    std::pair{std::string_view(\"${path}\"), std::string_view(\"${bytes}\", ${size})},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <array>
#include <string_view>
#include <utility>
inline constexpr std::array @name@{
@entries@};
]])
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
