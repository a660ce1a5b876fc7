# The analysis links all files, so the hook lints the whole project and not the staged files alone.
# A commit is compared with HEAD, and a push with what the remote has. A first one has no base.
- id: cl-lint
  name: cl-lint
  description: Fails on the OpenCL host faults that a commit or a push adds.
  entry: >-
    sh -c '
    base=${PRE_COMMIT_FROM_REF:-$(git rev-parse --quiet --verify HEAD)};
    if [ -n "$PRE_COMMIT_REMOTE_NAME" ]; then base=$PRE_COMMIT_FROM_REF; fi;
    if [ $# = 0 ] && [ -n "$base" ]; then set -- --diff="$base"; fi;
    exec cl-lint "$@"' cl-lint
  language: system
  pass_filenames: false
  files: |
    (?ix)\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip|m|mm|cppm|ccm|cxxm|ixx|inc
      |h|hh|hpp|hxx|h\+\+|cuh|inl|ipp|tpp|tcc|txx|cl|ocl|clc|opencl)$
