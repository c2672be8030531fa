if a then ; end
while a do break; ::skip:: end
