cmake_minimum_required(VERSION 3.20)
project(cl-lint VERSION 0.2.0 LANGUAGES C CXX)

option(CL_LINT_WERROR "Treat compiler warnings as errors" OFF)
option(CL_LINT_STATIC "Link Clang into the program, where its static libraries are installed" ON)
option(CL_LINT_UNITY "Compile the files of a folder together, which is several times faster" ON)
option(CL_LINT_TESTS "Build the strict layer and the unit tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
add_compile_options(-Wall -Wextra $<$<BOOL:${CL_LINT_WERROR}>:-Werror>)

# LLVM's own CMake package insists on every tool and library that Debian splits into other
# packages, so its folders come from llvm-config.
if(NOT LLVM_CONFIG)
  find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config-19 llvm-config
               DOC "llvm-config of the LLVM to build with")
endif()
if(LLVM_CONFIG)
  foreach(query version prefix includedir libdir)
    execute_process(COMMAND ${LLVM_CONFIG} --${query}
                    OUTPUT_VARIABLE llvm_${query} OUTPUT_STRIP_TRAILING_WHITESPACE)
  endforeach()
  string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
  find_library(LLVM_LIBRARY LLVM PATHS ${llvm_libdir} NO_DEFAULT_PATH)
  find_library(CLANG_LIBRARY clang-cpp PATHS ${llvm_libdir} NO_DEFAULT_PATH)
  find_library(TIDY_LIBRARY clangTidy PATHS ${llvm_libdir} NO_DEFAULT_PATH)
endif()
if(NOT llvm_major MATCHES "^(19|22)$" OR NOT LLVM_LIBRARY OR NOT CLANG_LIBRARY OR NOT TIDY_LIBRARY)
  message(FATAL_ERROR "cl-lint needs LLVM and Clang 22 or 19 with their development files. "
                      "Run tool/setup, or pass -DLLVM_CONFIG=/path/to/llvm-config.")
endif()

find_path(OPENCL_INCLUDE CL/cl.h REQUIRED DOC "The folder that holds CL/cl.h")

add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${llvm_includedir})
target_compile_definitions(llvm INTERFACE CL_LINT_RESOURCE_DIR="${llvm_libdir}/clang/${llvm_major}")
target_compile_options(llvm INTERFACE -fno-exceptions -fvisibility-inlines-hidden
                                      -fno-semantic-interposition)

# Makes a target of a folder, and adds it to `layers`. The folder may include only the layers that
# it USES, which have to be declared before it; test/tool/layers.test holds it to that. They are
# object libraries, so that the linker keeps the checks, which nothing refers to by name.
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "")
function(add_layer folder)
  cmake_parse_arguments(layer RECURSIVE "" USES ${ARGN})
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  list(JOIN layer_USES " " uses)
  file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${path} ${folder} ${uses}\n")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(layer_RECURSIVE)
    file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${path}/* ${folder} ${uses}\n")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  endif()
  string(REPLACE / - target ${folder})
  string(REPLACE / - used "${layer_USES}")
  foreach(other ${used})
    if(NOT TARGET ${other})
      message(FATAL_ERROR "'${folder}' uses '${other}', which is not declared before it")
    endif()
  endforeach()
  add_library(${target} OBJECT ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CL_LINT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PUBLIC llvm ${used})
  set(layers ${layers} ${target} PARENT_SCOPE)
endfunction()

add_subdirectory(checks)
add_subdirectory(tool)
add_subdirectory(tool/install)
if(CL_LINT_TESTS)
  add_subdirectory(test)
endif()
