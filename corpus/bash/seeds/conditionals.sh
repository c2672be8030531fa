if true; then echo yes; fi
if [ -n "$name" ]
then
    echo set
elif [ "$a" = b -o ! -d dir ]; then :
elif ! test -f file
then echo missing
# nothing matched
else
    if (true); then echo nested; fi
fi

if true &&
   false; then
  :
fi >/dev/null
[[ -z $a && ( $b == x* || ! ( $c != "y" ) ) ]] && echo match
if [[ $text =~ ^[a-z]+[0-9]*$ ]]; then echo word; fi
if [[
  $a -lt 3 &&
  $b > a
]]; then
  echo both
fi
[[ -e one
   || -e two ]]
