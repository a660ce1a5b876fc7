add_subdirectory(runtime/layer)
