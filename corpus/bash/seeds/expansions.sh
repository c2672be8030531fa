echo $name ${name} "$name/${other}x" pre"mid"'end'$1
echo $? $$ $# "$*" $0
echo ${name:-default} "${name:="two words"}" ${name:+set} ${#name}
echo ${path##*/} ${path%.*} ${text//a/b} ${text/#x} ${text:1:2} ${text: -1}
echo ${name^^} ${name,} ${!prefix*} ${name@Q}
echo 'héllo wörld' "日本語 \"quoted\"" $'tab\t' $"translated" a\ b
echo "first
  second"
today=$(date) old=`echo old`
nested="$(echo "$( echo inner )")"
lines=$(
  echo one
  echo two
)
piped=$(echo text |
  cat)
echo $( (echo grouped) ) ~ *.txt
title=$"translated"
