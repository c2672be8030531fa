for name in one "two" 3; do echo "$name"; done
for name
do
  continue
done
for n in {1..5} \
         {a,b}.txt
do echo $n
done | sort
for name in ""; do :; done
for ((i = 0; i < 3; i++)); do echo $i; done
for (( ; ; ))
do
  break # at once
done
while false; do :; done
while IFS= read -r line &&
      [ -n "$line" ]
do

  echo "$line"

done < /dev/null
until true; do
  sleep 0
done &
select choice in yes no; do break; done
