start()
start(
)
send((first), ((second)), (many()))
send(first,
     second)
send(
  first, second
)
require "setup"
require("util").load 'all'
configure { depth = 2 }
configure({
  depth = 2,
})
print [[long]]
print(("text"))
curry(1)(2) "three" { 4 }
register(primary_connection_handler, secondary_connection_handler, maximum_retry_count, timeout_in_seconds, "fallback")

-- a callback in the last place
listen("close", function(event) release(event) end)
pcall(function()
  risky()
end, 1);
(pick or default)(1);
(function() end)()
