# The analysis links all files, so the hook lints the whole project and not the staged files alone.
- id: cl-lint
  name: cl-lint
  description: Fails on OpenCL host faults that the last commit does not have.
  entry: cl-lint
  args: [--diff=HEAD]
  language: system
  pass_filenames: false
  files: '(?i)\.(c|cc|cp|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|cl|ocl|clc|opencl)$'
