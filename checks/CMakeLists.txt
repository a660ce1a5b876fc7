include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_layer(support)
add_layer(api USES support)
add_layer(ir USES api support)
add_layer(kernels USES api ir support)
add_layer(assumptions USES api ir kernels support)
add_layer(program USES api assumptions ir support)
add_layer(symbolic USES ir support)
add_layer(report USES ir program support symbolic)
add_layer(opencl USES api assumptions ir kernels program report support symbolic)
add_layer(interpreter USES assumptions ir kernels opencl program report support symbolic)
add_layer(rules RECURSIVE USES api assumptions ir opencl)

# Only these see Clang's AST.
add_layer(frontend/matchers USES api ir)
add_layer(frontend/recovery USES assumptions frontend/matchers)
add_layer(frontend/lowering USES api assumptions frontend/matchers frontend/recovery ir)
add_layer(frontend/libraries USES api frontend/lowering frontend/matchers support)
add_layer(frontend USES frontend/libraries frontend/lowering frontend/matchers ir)
add_layer(kernels/reader USES api assumptions frontend/matchers kernels)
# Clang's macros give each matcher parameters that few of them need.
target_compile_options(frontend-matchers PRIVATE -Wno-unused-parameter)

set(analysis_layers ${layers} PARENT_SCOPE)
