echo $((1+2)) $(( (a + b) * ((c)) ))
echo $((a > b ? a : b)) $(( -a + ~b + !c ))
total=$((
  first +
  second
))
total=$(( first
        * second ))
((count++))
(( --count, total += 2 ))
(( mask = (1 << 3) | 0x0F & 2#101 ))
if (( (count % 2) == 0 && $total ** 2 >= ${limit} )); then
  echo even
fi
while ((n < 3)); do ((n += 1)); done
let n=1 "m = n + 1"
echo $(( list[1] + ${#list[@]} ))
