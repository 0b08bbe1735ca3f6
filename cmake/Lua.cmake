# Finds or builds Lua 5.4 as C++, and sets `longrun_lua` to the target to link.
# A Lua that is built as C will not do: it raises errors with longjmp, which would skip the destructors of our frames.

set(LONGRUN_LUA_SOURCE "" CACHE STRING "The path or URL of a Lua 5.4 source archive, to build in place of the system's")

if(NOT LONGRUN_LUA_SOURCE)
  longrun_find_module(lua lua5.4-c++
    "Lua 5.4 built as C++ (liblua5.4-dev), or -DLONGRUN_LUA_SOURCE=/path/to/lua-5.4.N.tar.gz, from www.lua.org/ftp")
  set(longrun_lua PkgConfig::lua)
  return()
endif()

include(FetchContent)
FetchContent_Declare(longrun_lua URL ${LONGRUN_LUA_SOURCE})
FetchContent_MakeAvailable(longrun_lua)
set(lua_folder ${longrun_lua_SOURCE_DIR}/src)

set(lua_is_5_4 "")
if(EXISTS ${lua_folder}/lua.h)
  file(STRINGS ${lua_folder}/lua.h lua_is_5_4 REGEX "^#define LUA_VERSION_NUM[ \t]+504$")
endif()
if(NOT lua_is_5_4)
  message(FATAL_ERROR "LONGRUN_LUA_SOURCE must be a release of Lua 5.4, and ${LONGRUN_LUA_SOURCE} is not")
endif()

file(GLOB lua_sources ${lua_folder}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/luac?\\.c$")
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
add_library(longrun_lua_objects OBJECT ${lua_sources})
set_target_properties(longrun_lua_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF)
target_compile_definitions(longrun_lua_objects PRIVATE LUA_USE_POSIX)

# Lua's own lua.hpp declares C linkage. With C++ linkage, a C Lua in the same program cannot be linked in its place.
file(CONFIGURE OUTPUT ${longrun_lua_BINARY_DIR}/lua.hpp CONTENT [[
#include "lauxlib.h"
#include "lua.h"
#include "lualib.h"
]])
target_include_directories(longrun_lua_objects SYSTEM INTERFACE ${longrun_lua_BINARY_DIR} ${lua_folder})
set(longrun_lua $<BUILD_INTERFACE:longrun_lua_objects>)
