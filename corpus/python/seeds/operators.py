total = a + b * c - d / e // f % g
total = ((a + b)) * (c) ** -d + x**2 + f(x) ** y.z
bits = (a << 2 | b & ~c ^ (d >> 1))
product = (left @ right)
balance = (opening_balance_of_account +
           interest_earned_this_year -
           fees_charged_this_year * number_of_months)
allowed = (
    user.is_active
    and (user.is_owner or user.is_editor)
    and not (user.is_locked)
)
inside = (0 <= index < len(items) != limit)
checks = [a is not None, b not in seen, c is d, e in f, not not g, - -h, +i]
estimated_cost = number_of_requests * cost_per_request + fixed_monthly_cost - discounts
longer = first_part + \
    second_part
sign = (-1 if n < 0 else 1)
unit = (
    "second" if seconds < 60
    else ("minute") if (seconds < 3600) else
    "hour"
)
use(value if value is not None else compute_default_value(context), other or fallback)
