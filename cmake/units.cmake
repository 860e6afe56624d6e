# The compiler and clang-tidy spend most of their time in the libraries' headers, so a target's
# sources are compiled a folder at a time. Their private names must therefore differ.
#
# CMake's own unity builds leave out sources with COMPILE_OPTIONS; here those that agree share a
# unit. clang's analyzer looks into included sources only if the unit is named UnifiedSource.
function(compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${home}")
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH folder)
    get_property(options SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
    string(MAKE_C_IDENTIFIER "${target}${options}" kind)
    set(unit "${folder}/${kind}")
    list(APPEND units "${unit}")
    string(APPEND text_${unit} "#include \"${name}\"  // NOLINT(*-suspicious-include)\n")
    set(options_${unit} "${options}")
  endforeach()

  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(file "${PROJECT_BINARY_DIR}/units/${unit}/UnifiedSource.cpp")
    file(CONFIGURE OUTPUT "${file}" CONTENT "${text_${unit}}" @ONLY)
    set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS
                 "${options_${unit}}")
    list(APPEND files "${file}")
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${files})
endfunction()
