# Sets clang_libraries to what the program links with. Loading the shared libraries takes as long as
# parsing a small file, and each worker pays again for their pages, so static ones are preferred.
set(clang_libraries ${CLANG_LIBRARY} ${LLVM_LIBRARY})
if(NOT CL_LINT_STATIC OR NOT EXISTS ${llvm_libdir}/libclangSema.a)
  return()
endif()

execute_process(COMMAND ${LLVM_CONFIG} --link-static --system-libs
                OUTPUT_VARIABLE system_flags RESULT_VARIABLE no_archives ERROR_QUIET)
if(no_archives OR NOT EXISTS ${llvm_libdir}/libLLVMSupport.a)
  return()
endif()
separate_arguments(system_flags)
string(STRIP "${system_flags}" system_flags)
include(CheckLinkerFlag)
check_linker_flag(CXX "${system_flags}" HAS_LLVM_SYSTEM_LIBRARIES)
if(HAS_LLVM_SYSTEM_LIBRARIES)
  # The linker takes what it needs, whichever way a release divides it.
  file(GLOB archives ${llvm_libdir}/libclang[A-Z]*.a ${llvm_libdir}/libLLVM[A-Z]*.a)
  list(FILTER archives EXCLUDE REGEX "libclangTidy")
  set(clang_libraries -Wl,--start-group ${archives} -Wl,--end-group ${system_flags})
endif()
