# CPack adds scripts that call ldconfig, which has nothing to do for libraries that are only loaded by
# their paths. It has no setting for that, so they are taken out again.
set(tree "${CPACK_TEMPORARY_DIRECTORY}-unpacked")
file(REMOVE_RECURSE ${tree})
execute_process(COMMAND dpkg-deb --raw-extract ${CPACK_PACKAGE_FILES} ${tree} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${tree}/DEBIAN/postinst ${tree}/DEBIAN/postrm)
execute_process(COMMAND dpkg-deb --root-owner-group -Zgzip -z6 --build ${tree} ${CPACK_PACKAGE_FILES}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
