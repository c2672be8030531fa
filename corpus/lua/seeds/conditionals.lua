if ready then start() end
if (ready) then start() else wait() end
if a then elseif b then else end
if ((low))
then
  raise()
elseif (high) and not (locked) then
  lower()
-- neither bound was hit
else
  if nested then hold() end
end

if request.authenticated and
   (request.method == "GET" or request.method == "HEAD") then
  serve()
end
if
  size > limit
  or size == 0
then
  return nil, "bad size"
end
if current_user:has_permission(required_permission) and not resource.is_locked_for_editing and resource.owner ~= nil then
  edit()
end
