cmake_minimum_required(VERSION 3.22)
project(optempo VERSION 0.1.0 LANGUAGES CXX)

option(OPTEMPO_TESTS "Build the tests" OFF)
option(OPTEMPO_WERROR "Treat warnings as errors" OFF)
option(OPTEMPO_UNITY "Compile each layer as one unit: a third of the work, and more inlining" ON)
option(OPTEMPO_STATIC "Link libraries statically where possible, for a faster start" ON)
set(OPTEMPO_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(OPTEMPO_DATA_DIR "${PROJECT_SOURCE_DIR}/../shared/data"
    CACHE PATH "Public benchmark data; tests that need it are skipped without it")

include(cmake/Toolchain.cmake)
include(cmake/Libraries.cmake)
include(cmake/Layers.cmake)

# The search's inner loops get -O3, what grows with the input -O2, and the rest -O1.
optempo_layer(model pta/model -O2 ${FMT_LIBRARY} Boost::headers)
optempo_layer(plan pta/plan -O2 optempo_model nlohmann_json::nlohmann_json)
optempo_layer(lang pta/lang -O1 optempo_plan ${PUGIXML_LIBRARY})
optempo_layer(zone pta/zone -O3 optempo_model)
optempo_layer(symbolic pta/symbolic -O3 optempo_zone)
optempo_layer(search search -O3 optempo_symbolic optempo_plan Threads::Threads)
optempo_layer(guides guides -O3 optempo_search optempo_lang ${GLPK_LIBRARY})
optempo_layer(plants plants -O2 optempo_guides)
optempo_layer(codegen codegen -O1 optempo_plan)
optempo_layer(cli cli -O1 optempo_plants optempo_codegen CLI11::CLI11)
target_include_directories(optempo_search SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(optempo_cli PRIVATE OPTEMPO_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile, so it is kept apart from the files that change.
set_source_files_properties(cli/options.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(optempo cli/main.cpp)
target_link_libraries(optempo PRIVATE optempo_cli)
target_link_options(optempo PRIVATE ${OPTEMPO_RUNTIME})
target_compile_options(optempo PRIVATE ${OPTEMPO_WARNINGS})
install(TARGETS optempo)

if(OPTEMPO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
