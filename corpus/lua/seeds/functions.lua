--- Adds two numbers.
-- @param a number
-- @return number
local function add(a, b) return (a + b) end

function nothing() end
function spaced ( )

end
function lib.util.pack(...)
  local first = (...)
  return { ... }, select("#", ...)
end
function Account:deposit(
  amount,
  note
)
  if not amount then return end
  return self,
    ((amount));
end
function storage.copy_tree(source_directory, target_directory, overwrite_existing, follow_links, progress_callback, ...)
  return
end
local curried = function(a,
                         b)
  return function(c) return (add(a, c)) end
end
