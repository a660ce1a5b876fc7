# The pages of the checks are built in, for --explain.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set(embedded "")
foreach(page ${pages})
  file(READ ${page} text)
  string(APPEND embedded "R\"page(${text})page\",\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
file(GENERATE OUTPUT Pages.inc CONTENT "${embedded}")

file(GLOB common CONFIGURE_DEPENDS common/*.cpp)
add_library(common OBJECT ${common})
target_include_directories(common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(common PUBLIC analysis)

file(GLOB driver CONFIGURE_DEPENDS cl-lint/*.cpp cl-lint/*/*.cpp)
add_executable(cl-lint ${driver})
target_include_directories(cl-lint PRIVATE cl-lint ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cl-lint PRIVATE
  CL_LINT_VERSION="${PROJECT_VERSION}"
  CL_LINT_OPENCL_INCLUDE="${OPENCL_INCLUDE}")
include(ClangLibraries.cmake)
target_link_libraries(cl-lint PRIVATE analysis frontend common ${TIDY_LIBRARY} ${clang_libraries})
# The cache tells one build from another by its ID.
target_link_options(cl-lint PRIVATE LINKER:--build-id,--gc-sections,--as-needed)

# clang-tidy itself provides the classes that the plugin derives from.
add_library(cl-lint-tidy MODULE plugin/Module.cpp)
target_link_libraries(cl-lint-tidy PRIVATE analysis frontend common ${CLANG_LIBRARY} ${LLVM_LIBRARY})
