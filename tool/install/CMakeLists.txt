# `cmake --install`, and `cpack` for a .deb. Nothing installed names its own prefix, so the tree can
# be moved; the headers that cl-lint parses with are those of the LLVM and OpenCL packages.
include(GNUInstallDirs)
set(plugin_folder lib/cl-lint)
set(package_folder lib/cmake/cl-lint)

install(TARGETS cl-lint RUNTIME DESTINATION bin)
install(TARGETS cl-lint-tidy cl-lint-checks LIBRARY DESTINATION ${plugin_folder})
configure_file(cl-lint-config.cmake.in cl-lint-config.cmake @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(cl-lint-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cl-lint-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/cl-lint-config-version.cmake
        DESTINATION ${package_folder})
install(FILES cl-lint.1 cl-lint-run.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME cl-lint
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cl-lint project <noreply@cl-lint.invalid>" CACHE STRING
    "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "static analyzer for misuse of the OpenCL host API")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds faults in C and C++ that pass on a CPU driver and corrupt data on a GPU.
It runs alone, or as a plugin of clang-tidy-${llvm_major}. A second program,
cl-lint-run, reports such faults while a program runs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps finds libllvm on some runs and misses it on others.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${llvm_major}, libclang-common-${llvm_major}-dev, \
libc6-dev, g++ | libstdc++-dev, opencl-c-headers, opencl-clhpp-headers")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-${llvm_major}, git")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/before-packing.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/after-packing.cmake)
include(CPack)
