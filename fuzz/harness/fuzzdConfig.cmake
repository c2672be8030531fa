# find_package(fuzzd) gives the target fuzzd::harness. The manual's libfuzzer.md shows its use.
if(TARGET fuzzd::harness)
  return()
endif()

# Links are resolved first, as /lib may be one to /usr/lib.
get_filename_component(_fuzzd_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_fuzzd_prefix "${_fuzzd_prefix}/../../.." ABSOLUTE)

add_library(fuzzd::harness SHARED IMPORTED)
set_target_properties(fuzzd::harness PROPERTIES
  IMPORTED_LOCATION "${_fuzzd_prefix}/lib/libfuzzd_harness.so"
  IMPORTED_SONAME libfuzzd_harness.so
  INTERFACE_INCLUDE_DIRECTORIES "${_fuzzd_prefix}/include"
  INTERFACE_COMPILE_FEATURES cxx_std_20
  # fuzzd runs a copy of the harness and its libraries, so neither's path leads to the data.
  INTERFACE_COMPILE_DEFINITIONS "FUZZD_DATA=\"${_fuzzd_prefix}/share/fuzzd\"")
unset(_fuzzd_prefix)
