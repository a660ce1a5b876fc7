# Each file in unit/ is a program, which a lit test runs.
file(GLOB units CONFIGURE_DEPENDS unit/*.cpp)
foreach(source ${units})
  get_filename_component(unit ${source} NAME_WE)
  add_executable(unit-${unit} ${source})
  target_include_directories(unit-${unit} PRIVATE ${PROJECT_SOURCE_DIR}/checks
                                                  ${PROJECT_SOURCE_DIR}/tool/cl-lint)
  target_link_libraries(unit-${unit} PRIVATE support api ir symbolic ${CLANG_LIBRARY} ${LLVM_LIBRARY})
endforeach()
target_sources(unit-Matching PRIVATE ${PROJECT_SOURCE_DIR}/tool/cl-lint/lint/Identity.cpp)
foreach(source input/Macros macros/Condition macros/Walk)
  target_sources(unit-Walk PRIVATE ${PROJECT_SOURCE_DIR}/tool/cl-lint/${source}.cpp)
endforeach()
