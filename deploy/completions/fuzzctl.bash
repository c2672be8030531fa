# shellcheck shell=bash
_fuzzd_complete() {
  local line=${COMP_LINE:0:COMP_POINT} words
  # COMP_WORDS is cut at each = and :, and the programs want whole words.
  read -ra words <<<"$line"
  [[ $line != *' ' ]] || words+=('')
  mapfile -t COMPREPLY < <("$1" --complete "${words[@]:1}" 2>/dev/null)
  COMPREPLY=("${COMPREPLY[@]#--*=}")
}
complete -o default -F _fuzzd_complete fuzzctl fuzzd
