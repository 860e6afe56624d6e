# What `cmake --install` and `cpack` deliver; scripts/package makes the .deb and the tarball.
include(GNUInstallDirs)

install(TARGETS spar)
install(DIRECTORY ../configs DESTINATION "${CMAKE_INSTALL_DATADIR}/spar" PATTERN "Dockerfile*" EXCLUDE)
install(DIRECTORY ../proto/spar DESTINATION "${CMAKE_INSTALL_DATADIR}/spar/proto")
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(FILES completion.bash RENAME spar
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES completion.fish RENAME spar.fish
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
# Debian's zsh looks in the first of these under /usr, and in the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES completion.zsh RENAME _spar DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
endforeach()

# Chart.js and SQLiteCpp are inside the binary, and their licences ask to go with it.
foreach(package libjs-chart.js libsqlitecpp-dev libcli11-dev libeigen3-dev nlohmann-json3-dev)
  install(FILES "/usr/share/doc/${package}/copyright" RENAME ${package} OPTIONAL
          DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences")
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The spar project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION "\
spar tunes evaluation weights, plays matches and SPRTs, and measures openings,
on one machine or a cluster. It drives any UCI or UGI engine, and has its own
for Lines of Action, chess, and a family of tower and dice games.")
set(CPACK_PACKAGE_FILE_NAME "spar-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The store has STRICT tables, which no symbol shows.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.37)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
