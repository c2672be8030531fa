# Runs at install time, as only then is the prefix known that the services have to name.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
set(units "${prefix}/lib/systemd/system")
string(REPLACE "%" "%%" prefix "${prefix}")
file(READ "${CMAKE_CURRENT_LIST_DIR}/common.conf" common_template)
set(services fuzzd.service fuzzd-nightly.service fuzzd-worker.service)
set(accounts fuzzd fuzzd fuzzd-worker)
foreach(unit account IN ZIP_LISTS services accounts)
  string(CONFIGURE "${common_template}" common @ONLY)
  message(STATUS "Installing: $ENV{DESTDIR}${units}/${unit}")
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${unit}.in" "$ENV{DESTDIR}${units}/${unit}"
                 @ONLY NO_SOURCE_PERMISSIONS)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${units}/${unit}")
endforeach()
