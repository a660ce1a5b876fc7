# CPack runs this on the staged tree: Debian keeps manual pages compressed.
file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/cl-lint*.1")
execute_process(COMMAND gzip -9n ${pages} INPUT_FILE /dev/null COMMAND_ERROR_IS_FATAL ANY)
