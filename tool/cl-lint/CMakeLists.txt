# The pages of the checks are built in, for --explain.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set(embedded "")
foreach(page ${pages})
  file(READ ${page} text)
  string(APPEND embedded "R\"page(${text})page\",\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
file(GENERATE OUTPUT Pages.inc CONTENT "${embedded}")

# So are the parts of the HTML report.
set(embedded "")
set(names HtmlBody HtmlStyle HtmlScript)
set(parts body.html style.css script.js)
foreach(name part IN ZIP_LISTS names parts)
  file(READ output/page/${part} text)
  string(APPEND embedded "constexpr llvm::StringRef ${name} = R\"part(${text})part\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS output/page/${part})
endforeach()
file(GENERATE OUTPUT Html.inc CONTENT "${embedded}")

include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
add_compile_definitions(CL_LINT_VERSION="${PROJECT_VERSION}"
                        CL_LINT_OPENCL_INCLUDE="${OPENCL_INCLUDE}")

add_layer(system USES common support)
add_layer(options USES common opencl report rules system)
add_layer(cache USES options support system)
add_layer(input USES api cache common options support system)
add_layer(macros USES input support system)
add_layer(leniency USES api frontend/matchers frontend/recovery input)
add_layer(parse USES api cache frontend input ir leniency macros report support system)
add_layer(coverage USES common parse)
add_layer(lint USES cache common coverage input interpreter ir kernels kernels/reader macros opencl
                    parse program rules support system)
add_layer(output USES common lint options report rules system)
add_layer(gate USES common input lint output rules system)
add_layer(fix USES common gate output system)
add_layer(lsp USES gate options output system)
target_compile_definitions(lsp PRIVATE CL_LINT_HAS_LSP=$<VERSION_GREATER_EQUAL:${llvm_major},22>)

add_executable(cl-lint Main.cpp)
include(ClangLibraries.cmake)
target_link_libraries(cl-lint PRIVATE ${analysis_layers} ${layers} ${TIDY_LIBRARY} ${clang_libraries})
# The cache tells one build from another by its ID.
target_link_options(cl-lint PRIVATE LINKER:--build-id,--gc-sections,--as-needed)
