echo text >/dev/null 2>&1
echo text >> /dev/null
echo warning 1>&2
> /dev/null echo first
cat < /dev/null &> /dev/null
exec 3</dev/null
exec 3<&-
cat <<< "here string"
read -r a b <<<$line
diff <(echo one) <(
  echo two
)
echo text | tee >(cat) \
  > /dev/null
{ echo grouped; } \
  2> /dev/null
while read -r line; do :; done < <(echo input)
