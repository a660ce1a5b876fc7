include_directories(${PROJECT_SOURCE_DIR}/checks ${CMAKE_CURRENT_SOURCE_DIR})

add_layer(common USES api kernels rules)
add_subdirectory(cl-lint)

# clang-tidy itself provides the classes that the plugin derives from.
add_library(cl-lint-tidy MODULE plugin/Module.cpp)
target_link_libraries(cl-lint-tidy PRIVATE ${analysis_layers} common ${CLANG_LIBRARY} ${LLVM_LIBRARY})
