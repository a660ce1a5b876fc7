include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_layer(support)
add_layer(api)
add_layer(ir USES api support)
add_layer(assumptions USES api ir support)
add_layer(program USES api assumptions ir support)
add_layer(kernels USES ir support)
add_layer(symbolic USES ir support)
add_layer(report USES ir program support symbolic)
add_layer(opencl USES api assumptions ir kernels program report support symbolic)
add_layer(interpreter USES assumptions ir kernels opencl program report support symbolic)
add_layer(rules RECURSIVE USES api assumptions opencl)

# Only these see Clang.
add_layer(frontend USES api ir)
add_layer(kernels/reader USES frontend kernels)
target_compile_definitions(frontend PUBLIC CL_LINT_RESOURCE_DIR="${llvm_libdir}/clang/${llvm_major}")

set(analysis_layers ${layers} PARENT_SCOPE)
