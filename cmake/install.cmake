# What `cmake --install` and the Debian package hold. The folders are fixed, and not GNUInstallDirs',
# as the programs look for their data in ../share/fuzzd.
set(data share/fuzzd)
set(doc share/doc/fuzzd)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Installs files of the folder `from`, each at the same relative path in `to`.
function(fuzzd_install_files from to)
  foreach(file ${ARGN})
    get_filename_component(folder ${to}/${file} DIRECTORY)
    install(FILES ${from}/${file} DESTINATION ${folder})
  endforeach()
endfunction()

get_target_property(grammar_modules grammars MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS fuzzctl fuzzd DESTINATION bin)
install(TARGETS fork_server DESTINATION ${data})
install(TARGETS fuzzd_harness DESTINATION lib)
install(DIRECTORY fuzz/harness/include/fuzzd DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake/fuzzd DESTINATION lib/cmake)
install(TARGETS ${grammar_modules} DESTINATION ${data}/grammars)
install(DIRECTORY ${FUZZD_SHARE}/grammars DESTINATION ${data} FILES_MATCHING PATTERN *.json)
install(DIRECTORY corpus presets DESTINATION ${data} PATTERN __pycache__ EXCLUDE)
# They validate JavaScript and TypeScript. The formatters in node_modules are left out.
fuzzd_install_files(${NPM}/@babel/parser ${data}/node_modules/@babel/parser
                    LICENSE package.json lib/index.js)
fuzzd_install_files(${NPM}/typescript ${data}/node_modules/typescript
                    LICENSE.txt package.json lib/typescript.js)
# These validate CSS, regexes, and the code in JavaScript's templates.
fuzzd_install_files(${NPM}/markdown-it ${data}/node_modules/markdown-it
                    LICENSE package.json dist/markdown-it.js)
foreach(package @eslint-community/regexpp css-tree dom-serializer domelementtype domhandler domutils
                entities graphql htmlparser2)
  install(DIRECTORY ${NPM}/${package}/ DESTINATION ${data}/node_modules/${package} FILES_MATCHING
          PATTERN *.js PATTERN *.cjs PATTERN package.json PATTERN LICENSE* PATTERN esm EXCLUDE)
endforeach()

# They validate recent Python, and TOML.
fuzzd_install_files(${NPM}/pyodide ${data}/node_modules/pyodide README.md package.json
                    pyodide-lock.json pyodide.asm.mjs pyodide.asm.wasm pyodide.js python_stdlib.zip)
install(DIRECTORY ${NPM}/ws ${NPM}/toml-eslint-parser ${NPM}/eslint-visitor-keys
        DESTINATION ${data}/node_modules PATTERN *.d.ts EXCLUDE)

# They validate SCSS, Less and YAML.
fuzzd_install_files(${NPM}/sass ${data}/node_modules/sass LICENSE package.json sass.node.js sass.dart.js)
fuzzd_install_files(${NPM}/immutable ${data}/node_modules/immutable LICENSE package.json dist/immutable.js)
fuzzd_install_files(${NPM}/less ${data}/node_modules/less README.md package.json dist/less-node.cjs)
fuzzd_install_files(${NPM}/yaml ${data}/node_modules/yaml LICENSE package.json)
install(DIRECTORY ${NPM}/yaml/dist DESTINATION ${data}/node_modules/yaml PATTERN *.d.ts EXCLUDE)

# They validate Bash, Lua and Luau.
fuzzd_install_files(${NPM}/luaparse ${data}/node_modules/luaparse LICENSE package.json luaparse.js)
fuzzd_install_files(${NPM}/luau-parser ${data}/node_modules/luau-parser package.json dist/index.cjs)
install(DIRECTORY ${NPM}/luau-web ${NPM}/unbash DESTINATION ${data}/node_modules
        PATTERN *.d.ts EXCLUDE)

install(DIRECTORY web DESTINATION ${data} PATTERN node_modules EXCLUDE PATTERN .npmrc EXCLUDE
        PATTERN package*.json EXCLUDE PATTERN *.d.ts EXCLUDE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/vendor.txt)
file(STRINGS web/vendor.txt vendor_files)
fuzzd_install_files(web/node_modules ${data}/web/node_modules ${vendor_files})

install(FILES deploy/systemd/fuzzd-nightly.timer DESTINATION lib/systemd/system)
install(SCRIPT deploy/systemd/install.cmake)

foreach(program fuzzctl fuzzd)
  install(FILES deploy/completions/fuzzctl.bash DESTINATION share/bash-completion/completions
          RENAME ${program})
  install(FILES deploy/completions/fuzzctl.fish DESTINATION share/fish/vendor_completions.d
          RENAME ${program}.fish)
endforeach()
install(FILES deploy/completions/_fuzzctl DESTINATION share/zsh/vendor-completions)

install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${doc})
install(DIRECTORY docs DESTINATION ${doc})
install(FILES deploy/fuzzd.toml deploy/fuzzd-worker.env deploy/github-workflow.yml
              deploy/nats-server.conf DESTINATION ${doc}/examples)
install(DIRECTORY fuzz/examples/ DESTINATION ${doc}/examples/libfuzzer)

# The licences of what is compiled in. Files from npm have theirs beside them.
file(GLOB licences RELATIVE ${NPM} ${NPM}/tree-sitter*/LICENSE* ${NPM}/@*/tree-sitter*/LICENSE*)
# That package only names its licence.
list(APPEND licences tree-sitter-scss/package.json)
fuzzd_install_files(${NPM} ${doc}/licences ${licences})
install(FILES ${TREE_SITTER}/src/unicode/LICENSE DESTINATION ${doc}/licences/icu)
foreach(package libabsl-dev libcereal-dev libcli11-dev libfmt-dev libsqlitecpp-dev
                libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc}/licences/${package} OPTIONAL)
endforeach()

# Only the package writes outside the prefix.
set(only_packaged COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES deploy/fuzzd.toml DESTINATION /etc/fuzzd ${only_packaged})
install(FILES deploy/debian/default DESTINATION /etc/default RENAME fuzzd ${only_packaged})
install(FILES deploy/fuzzd-worker.env DESTINATION /etc/default RENAME fuzzd-worker ${only_packaged})
install(FILES LICENSE DESTINATION ${doc} RENAME copyright ${only_packaged})

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The fuzzd authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer for code formatters")
set(CPACK_PACKAGE_DESCRIPTION "\
fuzzd puts comments into every gap between the tokens of source files, varies
their whitespace, and checks a formatter's output. It shrinks and groups the
failures, and serves them as JSON and on a dashboard.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, init-system-helpers")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, git, nodejs, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "black, clang-format, golang-go, nats-server, shfmt")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
