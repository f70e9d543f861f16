# Finds the libraries, and sets FMT_LIBRARY, GLPK_LIBRARY and PUGIXML_LIBRARY. Loading shared
# libraries takes longer than solving a small problem, so static ones are used where they exist.
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_library(GLPK_SHARED glpk REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(FMT_LIBRARY fmt::fmt)
set(GLPK_LIBRARY ${GLPK_SHARED})
set(PUGIXML_LIBRARY pugixml::pugixml)
if(NOT OPTEMPO_STATIC OR OPTEMPO_SANITIZE)
  return()
endif()

include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

set(glpk_static "")
foreach(part glpk amd colamd suitesparseconfig gmp z ltdl)
  find_library(GLPK_PART_${part} NAMES lib${part}.a ${part} lib${part}.so.7)
  if(GLPK_PART_${part})
    list(APPEND glpk_static ${GLPK_PART_${part}})
  endif()
endforeach()
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES ${glpk_static})
check_cxx_source_compiles("#include <glpk.h>
  int main() { return glp_simplex(glp_create_prob(), 0) + glp_exact(0, 0) + glp_free_env(); }"
  GLPK_LINKS_STATICALLY)
cmake_pop_check_state()
if(GLPK_LINKS_STATICALLY)
  set(GLPK_LIBRARY ${glpk_static})
endif()

find_library(PUGIXML_STATIC libpugixml.a)
if(PUGIXML_STATIC AND fmt_VERSION VERSION_EQUAL 9.1)
  add_library(fmt_static STATIC cmake/fmt_static.cpp)
  target_include_directories(fmt_static SYSTEM PUBLIC
    $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  set(FMT_LIBRARY fmt_static)
  set(PUGIXML_LIBRARY ${PUGIXML_STATIC})
  # Only now does no shared library need the shared C++ library.
  set(OPTEMPO_RUNTIME -static-libstdc++ -static-libgcc)
endif()
