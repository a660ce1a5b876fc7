# cl-lint-run and its layer; see docs/run.md. They need no LLVM, and this folder builds alone too.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  file(STRINGS ../../CMakeLists.txt whole REGEX "^project")
  string(REGEX MATCH "[0-9.]+" version "${whole}")
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
  project(cl-lint-run VERSION ${version} LANGUAGES CXX)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
endif()

find_path(OPENCL_LAYER_INCLUDE CL/cl_layer.h REQUIRED)
find_path(DW_INCLUDE elfutils/libdwfl.h REQUIRED)
find_library(DW_LIBRARY dw REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

include_directories(${CMAKE_CURRENT_SOURCE_DIR})
include_directories(SYSTEM ${OPENCL_LAYER_INCLUDE} ${DW_INCLUDE})
add_compile_definitions(CL_TARGET_OPENCL_VERSION=300)

# Adds a folder to a target. As with add_layer, it may include only the folders that follow.
function(add_folder target folder)
  list(JOIN ARGN " " uses)
  file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "tool/run/${folder} ${folder} ${uses}\n")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
endfunction()

# The loader is not linked: the layer reaches the driver only through the table that it is given.
# It brings its own C++ library, so that it fits into any program. Its variables are reached from
# within malloc, where nothing may allocate.
add_library(cl-lint-strict MODULE)
add_folder(cl-lint-strict protocol)
add_folder(cl-lint-strict driver)
add_folder(cl-lint-strict silent driver)
add_folder(cl-lint-strict process driver protocol)
add_folder(cl-lint-strict preload process)
add_folder(cl-lint-strict checker driver process protocol)
add_folder(cl-lint-strict layer checker process silent)
set_target_properties(cl-lint-strict PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(cl-lint-strict PRIVATE -fno-exceptions -ftls-model=initial-exec)
target_link_options(cl-lint-strict PRIVATE -static-libstdc++ -static-libgcc
                    LINKER:--no-undefined,-z,now,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/layer/exports.map)

add_executable(cl-lint-run)
add_folder(cl-lint-run launcher protocol)
set_target_properties(cl-lint-run PROPERTIES UNITY_BUILD "${CL_LINT_UNITY}" UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(cl-lint-run PRIVATE CL_LINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(cl-lint-run PRIVATE ${DW_LIBRARY} nlohmann_json::nlohmann_json)
add_dependencies(cl-lint-run cl-lint-strict)

install(TARGETS cl-lint-run RUNTIME DESTINATION bin)
install(TARGETS cl-lint-strict LIBRARY DESTINATION lib/cl-lint)
