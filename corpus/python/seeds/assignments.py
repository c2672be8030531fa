a = b = c = (0)
a, b = b, a
(a, b) = (1, 2)
[first, *middle, last] = items
(head,
 (left, right),
 *_) = tree
single, = values
one = 1,
count += (1)
mask >>= ((2)); scale **= 2;
total: int
limit: int = (
    10
)
lookup: dict[str, list[int]] = {}
self.entries[key].name: "str" = None
first_returned_value, second_returned_value, third_returned_value = split_result(data)
results_by_category[current_category_name][current_subcategory_name] = another_value[10]
(
    width,
    height,
) = size
del a, b[0], c.d
del (a), (b,
         c)
