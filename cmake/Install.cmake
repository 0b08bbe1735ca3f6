# What `cmake --install` installs, and the Debian packages that CPack makes of it.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Longrun)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/longrun)

install(TARGETS simulate COMPONENT program)
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/longrun COMPONENT program)
install(DIRECTORY docs DESTINATION ${doc_folder} COMPONENT program)
install(FILES README.md DESTINATION ${doc_folder} COMPONENT program)
if(TARGET manual)
  install(FILES ${PROJECT_BINARY_DIR}/cli/simulate.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(FILES ${PROJECT_BINARY_DIR}/cli/simulate.bash RENAME simulate
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)
endif()
if(TARGET simulate-mpi)
  install(TARGETS simulate-mpi COMPONENT mpi)
endif()

install(TARGETS longrun_engine longrun_analysis longrun_games EXPORT LongrunTargets COMPONENT dev)
install(DIRECTORY engine/include/ analysis/include/ games/include/ TYPE INCLUDE COMPONENT dev)
install(DIRECTORY examples DESTINATION ${doc_folder} COMPONENT dev)
install(EXPORT LongrunTargets NAMESPACE longrun:: DESTINATION ${package_folder} COMPONENT dev)
# Only the names in the manual are promised to last, so a program that uses others should ask for an EXACT version.
write_basic_package_version_file(LongrunConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/LongrunConfig.cmake.in LongrunConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/LongrunConfig.cmake ${PROJECT_BINARY_DIR}/LongrunConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT dev)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Longrun maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME longrun)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The simulate program, with its data and its manual.")
set(CPACK_DEBIAN_MPI_PACKAGE_NAME longrun-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "The simulate-mpi program, which spreads a run over a cluster.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "openmpi-bin")
set(CPACK_DEBIAN_DEV_PACKAGE_NAME liblongrun-dev)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The headers, static libraries and CMake package.")
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
  "libexpat1-dev, libfmt-dev, libgmp-dev, libhwy-dev, libicu-dev, liblua5.4-dev, libtomlplusplus-dev, libuchardet-dev, \
libxlsxwriter-dev, libzip-dev, libzstd-dev, nettle-dev, pkg-config, zlib1g-dev")
include(CPack)
