# CPack runs this on the staged tree. Debian wants a changelog in its own form, and keeps that and the
# manual pages compressed.
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(changelog "${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/cl-lint/changelog")
file(WRITE ${changelog} "cl-lint (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * See docs/changelog.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${today}
")
file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/cl-lint*.1")
execute_process(COMMAND gzip -9n ${pages} ${changelog} INPUT_FILE /dev/null COMMAND_ERROR_IS_FATAL ANY)
