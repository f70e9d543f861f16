find_package(GTest REQUIRED)

# Generators and oracles that several test programs share.
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC optempo_plan GTest::gmock_main)
target_compile_options(test_support PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC
  OPTEMPO_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  OPTEMPO_DATA_DIR="${OPTEMPO_DATA_DIR}"
  OPTEMPO_PROGRAM="${PROJECT_BINARY_DIR}/optempo")

# Makes the program test_NAME from the folder of that name.
function(optempo_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  # Test bodies are large and run once; optimising them costs more than it saves.
  target_compile_options(test_${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

optempo_test(model optempo_model)
optempo_test(plan optempo_plan)
optempo_test(lang optempo_lang)
optempo_test(zone optempo_zone ${GLPK_LIBRARY})
optempo_test(search optempo_search optempo_lang)
optempo_test(guides optempo_plants)
target_sources(test_guides PRIVATE plants/brute_force.cpp)
optempo_test(plants optempo_plants)
optempo_test(codegen optempo_codegen)
optempo_test(cli)
add_dependencies(test_cli optempo)
