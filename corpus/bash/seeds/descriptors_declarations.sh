exec {fd}>out {in}<in
exec {fd}>&- 4>&3- 5<&0
a >|out &>>log <&3 >&2
a 2>err b c <in
>out
<in a=1 b
a <<<"$(b)" 3<c
a > >(b) 2> >(c >&2)
a=1 b= d+=e run
a=([0]=b [2]=c d [i+1]=) e=$'f' g=~/h:~/i
declare -a a=() b=(1 2) -- c
declare -A m=(k v "l m" w)
declare -n ref=a; declare +x -p
local -; export -f a
export "a=b" "$c"
readonly -a r=(
  "$(a)" <(b)
  *.txt)
a=b\
c
ec\
ho "a"\
"b"
