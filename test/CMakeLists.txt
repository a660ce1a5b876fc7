add_subdirectory(runtime/layer)

add_executable(unit-round-trip unit/RoundTrip.cpp)
add_executable(unit-matching unit/Matching.cpp ${PROJECT_SOURCE_DIR}/tool/cl-lint/gate/Identity.cpp)
foreach(unit unit-round-trip unit-matching)
  target_include_directories(${unit} PRIVATE ${PROJECT_SOURCE_DIR}/checks
                                             ${PROJECT_SOURCE_DIR}/tool/cl-lint)
  target_link_libraries(${unit} PRIVATE llvm ${LLVM_LIBRARY})
endforeach()
