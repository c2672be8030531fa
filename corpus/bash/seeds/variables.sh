name=value empty= other="two words"
count+=1
none=()
blank=(
)
list=(one "two" 'three')
tall=(
  first # the default
  second third

  "$name"
)
hanging=(a b
         c d)
list+=( four ) list[1]=two
declare -A table=([key]=value ["other key"]=2
)
export LABEL=demo MODE
readonly limit=10
typeset -i number=5
unset name 'list[0]'
unset -f helper
echo "${list[@]}" ${#list[*]} "${!table[@]}" ${list[count + 1]}
