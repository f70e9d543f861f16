set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${OPTEMPO_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

set(OPTEMPO_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
if(OPTEMPO_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes every included file for a header, and so objects to its use of file-local types.
  list(APPEND OPTEMPO_WARNINGS -Wno-subobject-linkage)
endif()
if(OPTEMPO_WERROR)
  list(APPEND OPTEMPO_WARNINGS -Werror)
endif()

if(OPTEMPO_SANITIZE)
  add_compile_options(-fsanitize=${OPTEMPO_SANITIZE} -fno-sanitize-recover=all -UNDEBUG)
  add_link_options(-fsanitize=${OPTEMPO_SANITIZE})
  add_compile_definitions(OPTEMPO_SANITIZED)
endif()
