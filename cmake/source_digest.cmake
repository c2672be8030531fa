# Run as a script: writes to OUTPUT a digest of the C++ under ROOT, as a string literal.
file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/generators/*.cc ${ROOT}/generators/*.h
     ${ROOT}/service/*.cc ${ROOT}/service/*.h)
foreach(source ${sources})
  file(SHA256 ${ROOT}/${source} hash)
  string(APPEND hashes "${source} ${hash}\n")
endforeach()
string(SHA256 digest "${hashes}")
file(WRITE ${OUTPUT} "\"${digest}\"\n")
