# The programs find their data in ../share/fuzzd, so the build tree is laid out like a prefix.
set(FUZZD_SHARE ${PROJECT_BINARY_DIR}/share/fuzzd)
file(MAKE_DIRECTORY ${FUZZD_SHARE})
foreach(folder corpus presets web node_modules)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${FUZZD_SHARE}/${folder} SYMBOLIC)
endforeach()
