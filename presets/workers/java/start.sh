#!/usr/bin/env bash
# Runs JavaTree on the newest JDK of the machine, from 17 on, or on the one in FUZZD_JDK.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

jdk=
newest=16
candidates=("${JAVA_HOME:-}" /usr/lib/jvm/*)
if javac=$(command -v javac); then
  javac=$(readlink -f "$javac")
  candidates+=("${javac%/bin/javac}")
fi
[[ -z ${FUZZD_JDK:-} ]] || candidates=("$FUZZD_JDK")
for candidate in "${candidates[@]}"; do
  [[ -x $candidate/bin/javac && -f $candidate/release ]] || continue
  if [[ $(<"$candidate/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] > newest)); then
    jdk=$candidate newest=${BASH_REMATCH[1]}
  fi
done
if [[ -z $jdk ]]; then
  echo "there is no JDK of version 17 or later" >&2
  exit 127
fi

exports=(--add-exports=jdk.compiler/com.sun.tools.javac.{code,file,parser,tree,util}"=ALL-UNNAMED")
options=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx512m)

# Compiling takes longer than all the rest of a start. Without a cache, the classes go to the
# scratch folder in which fuzzd runs this.
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/fuzzd
mkdir -p "$cache" 2>/dev/null && [[ -w $cache ]] || cache=$PWD
sum=$(cat "$jdk/release" "$here"/*.java | sha256sum)
classes=$cache/java-${sum:0:16}
if [[ ! -f $classes/JavaTree.class ]]; then
  draft=$(mktemp -d "$classes.XXXXXX")
  # String concatenation through invokedynamic is slow to start.
  "$jdk/bin/javac" "${options[@]/#/-J}" "${exports[@]}" -XDstringConcat=inline -d "$draft" \
    "$here"/*.java >&2
  mv -T "$draft" "$classes" 2>/dev/null || rm -r "$draft" # Another worker may have been quicker.
fi
exec "$jdk/bin/java" "${options[@]}" "${exports[@]}" -cp "$classes" JavaTree
