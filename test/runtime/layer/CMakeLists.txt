# The strict ICD loader layer; see docs/strict-layer.md.
find_package(Threads REQUIRED)
find_path(OPENCL_LAYER_INCLUDE_DIR CL/cl_layer.h REQUIRED)

add_library(cl-lint-strict MODULE
  Activity.cpp
  Builds.cpp
  Commands.cpp
  Counters.cpp
  Gates.cpp
  Launches.cpp
  Layer.cpp
  Mapping.cpp
  Maps.cpp
  Objects.cpp
  Pages.cpp
  Sharing.cpp
  Storage.cpp
  Svm.cpp
  SvmBlocks.cpp
  Transfers.cpp
  Waits.cpp)
target_compile_features(cl-lint-strict PRIVATE cxx_std_20)
target_compile_definitions(cl-lint-strict PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_compile_options(cl-lint-strict PRIVATE -Wall -Wextra)
target_include_directories(cl-lint-strict SYSTEM PRIVATE ${OPENCL_LAYER_INCLUDE_DIR})
# The loader is not linked: the layer reaches the driver only through the table that it is given.
target_link_libraries(cl-lint-strict PRIVATE Threads::Threads)
target_link_options(cl-lint-strict PRIVATE LINKER:--no-undefined)
set_target_properties(cl-lint-strict PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
