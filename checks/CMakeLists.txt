# Object libraries, so that the linker keeps the checks, which nothing refers to by name.
file(GLOB analysis CONFIGURE_DEPENDS api/*.cpp ir/*.cpp kernels/*.cpp engine/*.cpp
                                     engine/*/*.cpp rules/*.cpp rules/*/*.cpp)
add_library(analysis OBJECT ${analysis})
target_include_directories(analysis PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(analysis PUBLIC llvm)

file(GLOB frontend CONFIGURE_DEPENDS frontend/*.cpp frontend/*/*.cpp)
add_library(frontend OBJECT ${frontend})
target_compile_definitions(frontend PUBLIC CL_LINT_RESOURCE_DIR="${llvm_libdir}/clang/${llvm_major}")
target_link_libraries(frontend PUBLIC analysis)
