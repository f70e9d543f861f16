# Makes the library optempo_NAME from FOLDER. Its include path holds a link to that folder alone,
# so a file can include only its own layer and the layers that it names as dependencies.
# OPTIMISATION is its level in a release build.
function(optempo_layer name folder optimisation)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(optempo_${name} STATIC ${sources})

  set(root "${PROJECT_BINARY_DIR}/layers/${name}")
  get_filename_component(parent "${root}/${folder}" DIRECTORY)
  file(MAKE_DIRECTORY "${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/${folder}" SYMBOLIC)

  target_include_directories(optempo_${name} PUBLIC "${root}")
  target_link_libraries(optempo_${name} PUBLIC ${ARGN})
  target_compile_options(optempo_${name} PRIVATE
    ${OPTEMPO_WARNINGS} $<$<CONFIG:Release>:${optimisation}>)
endfunction()
