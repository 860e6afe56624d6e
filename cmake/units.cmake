# Sets `result` to the .cpp files in and below the folders that follow it. CMake runs again when a
# folder's list of files changes. CONFIGURE_DEPENDS would too, but leaves every build something to do.
function(find_sources result)
  set(found "")
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*")
    foreach(entry IN LISTS folder entries)
      if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${entry}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${entry}")
      elseif(entry MATCHES "^([a-z0-9_]+/)*[a-z0-9_]+[.]cpp$")
        list(APPEND found "${entry}")
      endif()
    endforeach()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Gives the options that follow to those sources of the target whose paths match.
function(compile_options_for target pattern)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "${pattern}")
  if(NOT sources)
    message(FATAL_ERROR "No source of ${target} matches ${pattern}")
  endif()
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# The compiler and clang-tidy spend most of their time on the libraries' headers and templates, so
# the sources of a target or folder are compiled together. Their private names must therefore differ.
#
# CMake's own unity builds leave out sources with COMPILE_OPTIONS; here those that agree share a
# unit. clang's analyzer looks into included sources only if the unit is named UnifiedSource.
function(compile_together target scope)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${home}")
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
    string(REGEX MATCH "^[^/]+" folder "${name}")
    if(scope STREQUAL "folder")
      cmake_path(GET name PARENT_PATH folder)
    endif()
    get_property(options SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
    string(MAKE_C_IDENTIFIER "${target}${options}" kind)
    set(unit "${folder}/${kind}")
    list(APPEND units "${unit}")
    string(APPEND text_${unit} "#include \"${name}\"  // NOLINT(*-suspicious-include)\n")
    set(options_${unit} "${options}")
  endforeach()

  # A unit with options goes before its plain twin, which may be unoptimised.
  list(REMOVE_DUPLICATES units)
  list(SORT units ORDER DESCENDING)
  foreach(unit IN LISTS units)
    set(file "${PROJECT_BINARY_DIR}/units/${unit}/UnifiedSource.cpp")
    file(CONFIGURE OUTPUT "${file}" CONTENT "${text_${unit}}" @ONLY)
    set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS
                 "${options_${unit}}")
    list(APPEND files "${file}")
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${files})
endfunction()
