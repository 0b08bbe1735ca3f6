option(LONGRUN_THREADED_TESTS_ONLY "Keep only the tests of the code that shares work between threads" OFF)
option(LONGRUN_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)
mark_as_advanced(LONGRUN_THREADED_TESTS_ONLY LONGRUN_LIBFUZZER)

file(GLOB cases CONFIGURE_DEPENDS analysis/*.cpp engine/*.cpp games/*.cpp)
file(GLOB library_cases CONFIGURE_DEPENDS library/*.cpp)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS cli/test_*.py)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX "/support/main\\.cpp$")

if(LONGRUN_THREADED_TESTS_ONLY)
  list(FILTER cases INCLUDE REGEX "/(runner|worker_pool|benchmark|carried_state)_test\\.cpp$")
  list(FILTER library_cases INCLUDE REGEX "/runs_test\\.cpp$")
  list(FILTER scripts INCLUDE REGEX "/test_(long_runs|rounds|run|scripts|serve)\\.py$")
endif()

add_executable(unit_tests ${cases} ${support})
longrun_configure(unit_tests)
target_link_libraries(unit_tests PRIVATE longrun::games fmt::fmt ICU::uc pcg::pcg rapidcheck ${longrun_lua})
target_compile_definitions(unit_tests PRIVATE LONGRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The time goes into the libraries, so optimising the tests themselves would only slow the build.
target_compile_options(unit_tests PRIVATE -O0)
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(unit_tests PRIVATE support/catch.hpp)
endif()

if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2WithMain)
else()
  target_sources(unit_tests PRIVATE support/main.cpp)
  set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2)
endif()

# These cases are compiled without the root on their include path, so they see the installed headers alone.
add_library(library_tests OBJECT ${library_cases})
longrun_configure(library_tests)
set_target_properties(library_tests PROPERTIES INCLUDE_DIRECTORIES "")
target_compile_options(library_tests PRIVATE -O0)
target_link_libraries(library_tests PRIVATE longrun::games Catch2::Catch2)
target_link_libraries(unit_tests PRIVATE library_tests)

# Slow statistical cases are tagged [heavy] in C++ and marked `heavy` in pytest. The sanitizer presets leave them out.
# The hidden cases, which measure coverage for minutes, must be left out by name once any filter is given.
add_test(NAME unit COMMAND unit_tests "~[heavy]~[.]")
add_test(NAME unit-heavy COMMAND unit_tests "[heavy]")
# The cost makes the longest tests start first.
set_tests_properties(unit unit-heavy PROPERTIES TIMEOUT 2400 COST 100)

function(longrun_pytest name path)
  add_test(NAME ${name} COMMAND ${PYTEST} --quiet ${path} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 600 ENVIRONMENT "SIMULATE=$<TARGET_FILE:simulate>;PYTHONDONTWRITEBYTECODE=1")
endfunction()

longrun_pytest(cli-heavy ${CMAKE_CURRENT_SOURCE_DIR}/cli -m heavy)
longrun_pytest(browser ${CMAKE_CURRENT_SOURCE_DIR}/browser)
set_tests_properties(unit-heavy cli-heavy browser PROPERTIES LABELS heavy COST 100)

# Each file is a test of its own, so that CTest spreads them over the cores.
foreach(path IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.py$" "cli-\\1" name ${path})
  longrun_pytest(${name} ${path} -m "not heavy")
  # This is pytest's status for a file whose cases are all heavy.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 5)
endforeach()

add_test(NAME pinned-reports COMMAND ${PROJECT_SOURCE_DIR}/scripts/pinned-reports --program $<TARGET_FILE:simulate>)
set_tests_properties(pinned-reports PROPERTIES TIMEOUT 600 LABELS heavy COST 50)

if(LONGRUN_THREADED_TESTS_ONLY)
  return()
endif()

add_executable(tour ${PROJECT_SOURCE_DIR}/examples/tour/tour.cpp)
target_link_libraries(tour PRIVATE longrun::games)
add_test(NAME tour COMMAND tour ${PROJECT_SOURCE_DIR}/data/logs/spins.csv)

file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*.cpp)
# Without libFuzzer, the targets are given their seeds alone.
if(LONGRUN_LIBFUZZER)
  list(FILTER fuzz_targets EXCLUDE REGEX "/replay\\.cpp$")
  add_link_options(-fsanitize=fuzzer)
endif()
add_executable(fuzzer ${fuzz_targets})
longrun_configure(fuzzer)
target_compile_options(fuzzer PRIVATE -O0)
target_link_libraries(fuzzer PRIVATE longrun::games fmt::fmt PkgConfig::libzip)
foreach(target tables logs counts bets commands slots workbooks)
  add_test(NAME fuzz-${target} COMMAND fuzzer ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds/${target})
  set_tests_properties(fuzz-${target} PROPERTIES ENVIRONMENT FUZZ_TARGET=${target})
endforeach()
