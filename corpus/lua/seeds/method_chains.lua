local text = source:gsub("a", "b"):lower():sub(1, 3)
local rows = db:select("name")
  :where({ active = true })
  -- newest first
  :order "created"
  :all()
local port = config.
  network.
  port
local line = ("%d items"):format(count)
grid[row][
  column + 1
] = (cells)[(index)].value
lookup[ [[key]] ] = lookup["other"]
application.settings.network.proxy.credentials.storage.location.directory = environment.variables.default_directory.name
promise:next(function(value)
  return value
end):catch(function() end):done()
expect(screen:find_all("button"):filter(is_visible):first():text()).to.equal("save the current draft and close", true)
