local sum = a + b * c - d / e % f
sum = ((a + b)) * (c) ^ -d
sum = (-a) ^ 2 + -(b ^ 2) - (-c) + - -d
local size = #list + #(other) + (#"abc")
local ok = not (a == b) and (not c) ~= (d <= e)
local choice = (flag and "yes") or ("no")
local message = "total: " ..
  count ..
  " items"
local allowed = user.active
  and (user.owner or user.editor)
  and not user.locked
local fallback = (
  primary or {}
)
local estimated_cost = number_of_requests * cost_per_request + fixed_monthly_cost - (discount_rate * number_of_months)
report(first_measurement >= lower_bound_of_range and first_measurement < upper_bound_of_range, "out of range: " .. name)
local handler = custom or function() end
