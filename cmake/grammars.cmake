# The tree-sitter runtime, and each grammar as a module that fuzzd loads at run time.
set(NPM ${PROJECT_SOURCE_DIR}/node_modules)
set(TREE_SITTER ${NPM}/tree-sitter/vendor/tree-sitter/lib)
if(NOT EXISTS ${TREE_SITTER})
  message(FATAL_ERROR "The grammars are not installed. Run deploy/setup.sh, or `npm ci` in ${PROJECT_SOURCE_DIR}.")
endif()

add_library(tree_sitter STATIC ${TREE_SITTER}/src/lib.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${TREE_SITTER}/include PRIVATE ${TREE_SITTER}/src)

add_custom_target(grammars ALL)
function(fuzzd_grammar name package)
  file(GLOB sources ${NPM}/${package}/src/*.c)
  add_library(grammar_${name} MODULE ${sources})
  target_include_directories(grammar_${name} PRIVATE ${NPM}/${package}/src)
  target_compile_options(grammar_${name} PRIVATE -O1 -w)
  if(FUZZD_SANITIZE)
    # Many scanners declare their functions with other parameters than the runtime calls them with.
    target_compile_options(grammar_${name} PRIVATE -fno-sanitize=undefined)
  endif()
  set_target_properties(grammar_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                   LIBRARY_OUTPUT_DIRECTORY ${FUZZD_SHARE}/grammars)
  add_dependencies(grammars grammar_${name})
  configure_file(${NPM}/${package}/src/grammar.json ${FUZZD_SHARE}/grammars/${name}.json COPYONLY)
endfunction()

foreach(name bash c cpp css d go java javascript json python rust)
  fuzzd_grammar(${name} tree-sitter-${name})
endforeach()
fuzzd_grammar(elm @elm-tooling/tree-sitter-elm)
fuzzd_grammar(lua @tree-sitter-grammars/tree-sitter-lua)
fuzzd_grammar(toml @tree-sitter-grammars/tree-sitter-toml)
fuzzd_grammar(typescript tree-sitter-typescript/typescript)
