for item in items: use(item)
for (key, value) in (table.items()):
    if not key: continue
    break
else:
    missing()

for x, in 1, 2, 3:
    pass
for index, (left, right) in enumerate(zip(left_hand_entries, right_hand_entries), start):
    pass
for name in (
    "one",
    "two"
):
    for (a,
         *b) in [*first, *second]:
        pass
    # after the inner loop

while True: break
while (chunk := read(1024)):
    write(chunk)
else: close()
while (attempts > 0
       and not connected):
    attempts -= 1
