# Finds every library, and names all that are missing at once.

set(longrun_missing "")

macro(longrun_require found description)
  if(NOT ${found})
    string(APPEND longrun_missing "  ${description}\n")
  endif()
endmacro()

macro(longrun_find package description)
  find_package(${package} QUIET ${ARGN})
  longrun_require(${package}_FOUND "${description}")
endmacro()

macro(longrun_find_module prefix module description)
  if(PkgConfig_FOUND)
    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET GLOBAL ${module})
  endif()
  longrun_require(${prefix}_FOUND "${description}")
endmacro()

find_package(Threads REQUIRED)
longrun_find(PkgConfig "pkg-config")
longrun_find(Boost "Boost headers (libboost-dev)" CONFIG)
longrun_find(CLI11 "CLI11 (libcli11-dev)")
longrun_find(Eigen3 "Eigen (libeigen3-dev)" CONFIG)
longrun_find(fmt "fmt 9 or later (libfmt-dev)" 9)
longrun_find(hwy "Highway (libhwy-dev)")
longrun_find(nlohmann_json "nlohmann JSON (nlohmann-json3-dev)")
longrun_find(tomlplusplus "toml++ (libtomlplusplus-dev)")
longrun_find(tsl-robin-map "robin-map (robin-map-dev)")
longrun_find_module(gmpxx gmpxx "GMP with its C++ classes (libgmp-dev)")
longrun_find_module(nettle nettle "Nettle (nettle-dev)")

find_path(PCG_INCLUDE_DIR pcg_random.hpp)
longrun_require(PCG_INCLUDE_DIR "pcg-cpp (libpcg-cpp-dev)")

if(LONGRUN_TESTS)
  longrun_find(Catch2 "Catch2 (catch2), or -DLONGRUN_TESTS=OFF")
  longrun_find(rapidcheck "RapidCheck (librapidcheck-dev), or -DLONGRUN_TESTS=OFF")
  find_program(PYTEST NAMES pytest-3 pytest)
  longrun_require(PYTEST "pytest (python3-pytest), or -DLONGRUN_TESTS=OFF")
endif()
if(LONGRUN_BENCHMARKS)
  longrun_find(benchmark "Google Benchmark (libbenchmark-dev), or -DLONGRUN_BENCHMARKS=OFF")
endif()

if(longrun_missing)
  message(FATAL_ERROR "Install these first (Debian's package names are in brackets):\n${longrun_missing}")
endif()

add_library(pcg::pcg INTERFACE IMPORTED GLOBAL)
target_include_directories(pcg::pcg INTERFACE ${PCG_INCLUDE_DIR})
