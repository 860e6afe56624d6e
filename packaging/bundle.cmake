# Run by cpack on the staged files, this makes the tarball self-contained: the binary moves to
# lib/spar with all its libraries, and bin/spar starts it. The C library and its loader go too,
# since a cluster's are often older than the builder's.
cmake_minimum_required(VERSION 3.25)
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(private "${root}/lib/spar")
file(MAKE_DIRECTORY "${private}")
file(RENAME "${root}/bin/spar" "${private}/spar")
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/launcher.sh" "${root}/bin/spar")

execute_process(COMMAND ldd "${private}/spar" OUTPUT_VARIABLE linked COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "/[^ \n]+" libraries "${linked}")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  if(name MATCHES "^ld-linux")
    set(loader "${name}")
  endif()
  file(COPY_FILE "${library}" "${private}/${name}")
  list(APPEND patterns "*/${CMAKE_HOST_SYSTEM_PROCESSOR}*-linux-gnu/${name}")
endforeach()
# The link gives the process its name.
file(MAKE_DIRECTORY "${private}/loader")
file(CREATE_LINK "../${loader}" "${private}/loader/spar" SYMBOLIC)

execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ":[^\n]*\n" ";" packages "${owners}")
list(REMOVE_DUPLICATES packages)
set(licences "${root}/share/doc/spar/licences")
foreach(package IN ITEMS ${packages})
  file(COPY_FILE "/usr/share/doc/${package}/copyright" "${licences}/${package}")
endforeach()
file(COPY /usr/share/common-licenses DESTINATION "${licences}")
execute_process(COMMAND dpkg-query --show ${packages} OUTPUT_FILE "${licences}/VERSIONS"
                COMMAND_ERROR_IS_FATAL ANY)
