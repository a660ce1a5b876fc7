include_directories(${PROJECT_SOURCE_DIR}/checks ${CMAKE_CURRENT_SOURCE_DIR})

add_layer(common USES api kernels rules)
add_subdirectory(cl-lint)

# clang-tidy itself provides the classes that the plugin derives from.
add_library(cl-lint-checks MODULE plugin/Module.cpp)
target_link_libraries(cl-lint-checks PRIVATE ${analysis_layers} common ${CLANG_LIBRARY} ${LLVM_LIBRARY})
# The clang-tidy that loads it has loaded those libraries already.
set_target_properties(cl-lint-checks PROPERTIES INSTALL_RPATH_USE_LINK_PATH OFF)

add_library(cl-lint-tidy MODULE plugin/Loader.cpp)
target_compile_definitions(cl-lint-tidy PRIVATE CL_LINT_LLVM_MAJOR=${llvm_major}
                                                CL_LINT_CHECKS="$<TARGET_FILE_NAME:cl-lint-checks>")
add_dependencies(cl-lint-tidy cl-lint-checks)
